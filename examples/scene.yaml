# For scene.c: one hair of 16 cm, held out level and let go.
duration: 2
fps: 10
hair:
  - points: [[[0, 0, 0], [0.16, 0, 0]]]
    segments: 16
    hold: 0
