# With no mesh, hair grows on the body's spheres and capsules.
duration: 2
body:
  color: [0.2, 0.08, 0.03]
  colliders:
    - sphere: {center: [0, 0, 0], radius: 0.15}
hair:
  - style: fur
air: {wind: [0, 0, -0.6], gust: 0.5}
camera: {position: [-0.4, 0.2, 0.65], target: [0, 0, 0], size: [720, 720]}
background: "#4a5260"
