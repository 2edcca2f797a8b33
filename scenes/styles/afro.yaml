duration: 2
body: {mesh: mannequin, color: [0.16, 0.08, 0.05], sheen: 0.3, subsurface: 0.6}
hair:
  - style: afro
air: {wind: [0, 0, -0.6], gust: 0.5}
camera: {position: [-0.5, 1.6, 0.78], target: [0, 1.55, 0], fov: 24, size: [720, 720]}
background: "#4a5260"
