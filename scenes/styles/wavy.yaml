duration: 2
body: {mesh: mannequin, color: [0.4, 0.25, 0.18], sheen: 0.3, subsurface: 0.6}
hair:
  - style: wavy
air: {wind: [0, 0, -0.6], gust: 0.5}
camera: {position: [-0.6, 1.56, 0.85], target: [0, 1.465, 0], fov: 25, size: [720, 720]}
background: "#4a5260"
