duration: 2
body: {mesh: mannequin, color: [0.3, 0.17, 0.11], sheen: 0.3, subsurface: 0.6}
hair:
  - style: beard
air: {wind: [0, 0, -0.6], gust: 0.5}
camera: {position: [-0.31, 1.51, 0.6], target: [0, 1.51, 0.02], fov: 24, size: [720, 720]}
background: "#4a5260"
