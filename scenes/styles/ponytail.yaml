duration: 2
body: {mesh: mannequin, color: [0.4, 0.25, 0.18], sheen: 0.3, subsurface: 0.6}
hair:
  - style: ponytail
air: {wind: [0, 0, -0.6], gust: 0.5}
camera: {position: [-1.05, 1.58, 0.1], target: [0, 1.485, -0.05], fov: 24, size: [720, 720]}
background: "#4a5260"
