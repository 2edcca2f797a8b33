# A hilltop in a summer wind. scripts/draw-meadow-layers makes the pictures from meadow.svg.
duration: 4
fps: 24
loop: true
size: [1920, 1080]
clouds: {}
layers:
  - {image: land.png, at: [0, 605]}
  - {image: far_grass.png, at: [-103, 821], sway: {anchor: bottom, cutoff: 0.2, strength: 0.004}}
  - {image: back_hair.png, at: [662, 84], sway: {locks: auto, cutoff: 0.25}}
  - {image: hat.png, at: [523, 469]}
  - {image: skirt.png, at: [666, 588], flutter: {left: 0.35, right: 0.6}}
  - {image: body.png, at: [621, 71]}
  - {image: arm.png, at: [834, 195]}
  - {image: ribbon.png, at: [704, 370], sway: {cutoff: 0.3, strength: 0.12}}
  - {image: far_lock.png, at: [651, 133], sway: {locks: auto, cutoff: 0.35, strength: 0.2}}
  - {image: side_lock.png, at: [815, 145], sway: {locks: auto, cutoff: 0.3}}
  - {image: fringe.png, at: [656, 66], sway: {locks: auto, cutoff: 0.45, strength: 0.04}}
  - {image: grass.png, at: [-96, 808], sway: {anchor: bottom, strength: 0.012}}
