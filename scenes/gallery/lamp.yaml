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
    grow: {length: 0.07, lift: 0.8, droop: 14, clump: 0.75, clump_size: 0.012, tousle: 0.3, frizz: 0.002}
    look: {melanin: 0.4, redness: 0.9, width: 2.0e-4, tip: {melanin: 0.1}}
floor: {color: [0.4, 0.37, 0.35]}
camera: {position: [0.05, 0.45, 0.85], target: [0.07, 0.08, 0], size: [800, 600]}
lights:
  - point: {position: [-0.36, 0.42, 0.16], color: [1, 0.82, 0.6], strength: 1}
  - ambient: {color: [0.06, 0.08, 0.13]}
background: [0.024, 0.03, 0.045]
