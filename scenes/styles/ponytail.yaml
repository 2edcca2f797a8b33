duration: 2
body: {mesh: mannequin}
hair:
  - style: ponytail
air: {wind: [0.4, 0, -0.6], gust: 0.5}
camera: {position: [-1.05, 1.58, 0.1], target: [0, 1.46, -0.05], size: [720, 720]}
