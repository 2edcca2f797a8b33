duration: 2
body: {mesh: ground.obj, color: [0.05, 0.035, 0.02]}
hair:
  - style: grass
air: {wind: [2, 0, 0], gust: 0.8}
camera: {position: [0, 0.3, 0.85], target: [0, 0.07, 0], size: [720, 720]}
background: "#4a5260"
