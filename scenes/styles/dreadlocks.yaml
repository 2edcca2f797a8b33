duration: 2
body: {mesh: mannequin, color: [0.16, 0.08, 0.05], sheen: 0.3, subsurface: 0.6}
hair:
  - style: dreadlocks
air: {wind: [0, 0, -0.6], gust: 0.5}
camera: {position: [-0.69, 1.57, 0.88], target: [0, 1.47, 0], fov: 24, size: [720, 720]}
background: "#4a5260"
