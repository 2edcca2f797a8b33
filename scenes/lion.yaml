# A children's game: fingers style a lion's mane. scripts/make_lion.py makes the files in lion/.
duration: 10
fps: 20
body: {mesh: lion/lion.glb, unlit: true}
hair:
  - file: lion/mane.hair
    gel: true
    locks: {color: "#ee8a2a", center: [0, 0.28, 0], facing: [0, 0, 1]}
    salon:
      plane: [0, 0, 1]
      max_length: 0.23
      floor: 0.01
      slots: [[0, 0.425, 0.05], [0, 0.16, 0.05], [0, 0.287, 0.05]]    # crown, chin and eyes
accessories:
  - {name: crown, mesh: lion/crown.glb, scale: 1.4, unlit: true}
  - {name: bow, mesh: lion/bow.glb, scale: 1.15, unlit: true}
  - {name: flower, mesh: lion/flower.glb, scale: 1.2, unlit: true}
  - {name: star, mesh: lion/star.glb, scale: 1.1, unlit: true}
  - {name: glasses, mesh: lion/glasses.glb, unlit: true}
  - {name: band, mesh: lion/band.glb, unlit: true}
props:
  - {mesh: lion/backdrop.glb, unlit: true}
  # The toy sits out of the picture. To see it, move the camera and its target to X = 2.
  - {mesh: lion/toy.glb, position: [2, 0, 0], rotation: [0, -18, 0], sheen: 0.4}
  - mesh: lion/toy-mane.glb
    position: [2, 0, 0]
    rotation: [0, -18, 0]
    sheen: 0.4
    # The roots are inside its head, since the lion's are behind its face.
    wears: {center: [0, 0.28, 0], root_distance: 0.06, tip_distance: 0.21}
edits:
  # Comb both sides up.
  - time: 0.5
    comb: {from: [0.15, 0.13, 0], radius: 0.07, through: &finger [0, 0, -1], duration: 0.6,
           to: [[0.22, 0.23, 0], [0.23, 0.34, 0], [0.18, 0.44, 0], [0.11, 0.51, 0], [0.05, 0.59, 0]]}
  - time: 1.1
    comb: {from: [-0.15, 0.13, 0], radius: 0.07, through: *finger, duration: 0.6,
           to: [[-0.22, 0.23, 0], [-0.23, 0.34, 0], [-0.18, 0.44, 0], [-0.11, 0.51, 0], [-0.05, 0.59, 0]]}

  # Cut the top flat, and trim the beard.
  - {time: 2.1, snip: {from: [0.2, 0.28], to: [0.8, 0.28], duration: 0.4}}
  - {time: 2.5, snip: {from: [0.7, 0.72], to: [0.3, 0.72], duration: 0.3}}

  # Grow all but the forelocks, and curl the ends.
  - time: 3.5
    grow: {center: [0.17, 0.12, 0], radius: 0.11, through: *finger, length: 0.12, duration: 0.9,
           to: [[0.22, 0.28, 0], [0.16, 0.44, 0], [0, 0.51, 0]]}
  - time: 3.5
    grow: {center: [-0.17, 0.12, 0], radius: 0.11, through: *finger, length: 0.12, duration: 0.9,
           to: [[-0.22, 0.28, 0], [-0.16, 0.44, 0], [0, 0.51, 0]]}
  - {time: 3.5, grow: {center: [0, 0.1, 0], radius: 0.09, through: *finger, length: 0.045, duration: 0.4}}
  - time: 4.6
    curl: {center: [0.2, 0.15, 0], radius: 0.09, through: *finger, bend_radius: 0.05, duration: 0.7,
           to: [[0.25, 0.28, 0], [0.18, 0.46, 0], [0.05, 0.54, 0]]}
  - time: 4.6
    curl: {center: [-0.2, 0.15, 0], radius: 0.09, through: *finger, bend_radius: 0.05, duration: 0.7,
           to: [[-0.25, 0.28, 0], [-0.18, 0.46, 0], [-0.05, 0.54, 0]]}

  # Spray a rainbow, each colour paler toward the tips.
  - {time: 5.6, spray: {color: ["#ff3d80", "#ffb8dc"], duration: 0.3}}
  - {time: 5.9, spray: {center: [0.14, 0.38, 0], to: [0.22, 0.5, 0], radius: 0.11, through: *finger, color: ["#ff7a2e", "#ffe14a"], duration: 0.2}}
  - {time: 6.1, spray: {center: [0.16, 0.27, 0], to: [0.32, 0.3, 0], radius: 0.11, through: *finger, color: ["#ffd83c", "#8ee84a"], duration: 0.2}}
  - {time: 6.3, spray: {center: [0.08, 0.15, 0], to: [0.22, 0.12, 0], radius: 0.11, through: *finger, color: ["#14c098", "#9cffd8"], duration: 0.2}}
  - {time: 6.5, spray: {center: [-0.08, 0.15, 0], to: [-0.22, 0.12, 0], radius: 0.11, through: *finger, color: ["#1ea8f5", "#a0ecff"], duration: 0.2}}
  - {time: 6.7, spray: {center: [-0.16, 0.27, 0], to: [-0.32, 0.3, 0], radius: 0.11, through: *finger, color: ["#4a5cf5", "#98ccff"], duration: 0.2}}
  - {time: 6.9, spray: {center: [-0.14, 0.38, 0], to: [-0.22, 0.5, 0], radius: 0.11, through: *finger, color: ["#9840f0", "#e8a8ff"], duration: 0.2}}

  # Decorate.
  - {time: 7.5, attach: {accessory: bow, center: [0, 0.16, 0.05]}}
  - {time: 7.7, attach: {accessory: flower, center: [-0.18, 0.37, -0.03]}}
  - {time: 7.9, attach: {accessory: star, center: [0.17, 0.4, -0.03]}}
  - {time: 8.1, attach: {accessory: flower, center: [0.19, 0.25, -0.03]}}
  - {time: 8.3, attach: {accessory: star, center: [-0.19, 0.25, -0.03]}}
  - {time: 8.6, attach: {accessory: crown, center: [0, 0.425, 0.05]}}
camera: {position: [0, 0.29, 4], target: [0, 0.29, 0], fov: 9.4, size: [720, 720]}
lights:
  - sun: {toward: [-0.35, 0.6, 0.9], strength: 1.9}
  - ambient: {color: [0.55, 0.55, 0.58]}
background: "#bfe9f0"
