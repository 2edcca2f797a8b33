# A ball of long fur on the floor, under a warm lamp.
duration: 0.5
body:
  color: [0.3, 0.2, 0.12]
  colliders:
    - sphere: {center: [0, 0.1, 0], radius: 0.085}
hair:
  - style: fur
    strands: 60000
    segments: 8
    grow: {length: 0.075, direction: [0, -1, 0], lift: 0.75, droop: 20, clump: 0.5, tousle: 0.35, frizz: 0.003}
    look: {melanin: 0.3, redness: 0.9, width: 1.5e-4, tip: {melanin: 0.03}}
floor: {color: [0.3, 0.3, 0.32]}
camera: {position: [0.2, 0.52, 0.8], target: [0.09, 0.08, -0.03], size: [800, 600]}
lights:
  - point: {position: [-0.36, 0.46, 0.2], color: [1, 0.85, 0.66], strength: 1.5}
  - ambient: {color: [0.06, 0.08, 0.13]}
background: [0.012, 0.018, 0.033]
