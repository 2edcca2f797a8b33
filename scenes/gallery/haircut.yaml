# From long to a bob: one swipe takes off the length, and a sloping cut gives the shape.
duration: 3.5
body: {mesh: mannequin, color: [0.4, 0.25, 0.18], sheen: 0.3, subsurface: 0.6}
hair:
  - style: long
    strands: 30000
    guides: 1500
    look: {melanin: 0.6, redness: 0.9}
    salon: {clipping_points: 1000000}
edits:
  - {time: 0.5, snip: {from: [0.12, 0.52], to: [0.82, 0.52], duration: 1.2}}
  - {time: 2, cut: {point: [0, 1.46, 0], normal: [0, -1, -0.2]}}
camera: {position: [-0.55, 1.47, 0.95], target: [0, 1.41, 0], fov: 29, size: [380, 500]}
floor: {color: transparent}
background: "#4a5260"
