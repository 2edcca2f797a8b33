duration: 2
body: {mesh: mannequin, color: [0.3, 0.17, 0.11], sheen: 0.3, subsurface: 0.6}
hair:
  - style: fade
air: {wind: [0, 0, -0.6], gust: 0.5}
camera: {position: [-0.63, 1.61, 0.34], target: [0, 1.55, 0], fov: 24, size: [720, 720]}
background: "#4a5260"
