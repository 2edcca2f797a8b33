duration: 2
body: {mesh: mannequin}
hair:
  - style: long
air: {wind: [0.4, 0, -0.6], gust: 0.5}
camera: {position: [-0.6, 1.56, 0.92], target: [0, 1.43, 0], size: [720, 720]}
