duration: 2
body: {mesh: mannequin, color: [0.4, 0.25, 0.18], sheen: 0.3, subsurface: 0.6}
hair:
  - style: bangs
air: {wind: [0, 0, -0.6], gust: 0.5}
camera: {position: [-0.43, 1.55, 1.06], target: [0, 1.47, 0], fov: 24, size: [720, 720]}
background: "#4a5260"
