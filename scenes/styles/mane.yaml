duration: 2
body: {mesh: mannequin}
hair:
  - style: mane
air: {wind: [0.4, 0, -0.6], gust: 0.5}
camera: {position: [-0.56, 1.6, 0.88], target: [0, 1.53, 0], size: [720, 720]}
