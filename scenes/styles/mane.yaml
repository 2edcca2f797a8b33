duration: 2
body: {mesh: mannequin, color: [0.4, 0.25, 0.18], sheen: 0.3, subsurface: 0.6}
hair:
  - style: mane
air: {wind: [0, 0, -0.6], gust: 0.5}
camera: {position: [-0.56, 1.6, 0.88], target: [0, 1.53, 0], fov: 28, size: [720, 720]}
background: "#4a5260"
