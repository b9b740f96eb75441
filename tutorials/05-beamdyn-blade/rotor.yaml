# Three copies of the BeamDyn blade on a driven hub.
samara: 1

bodies:
  - {name: hub, position: [0, 0, 0], mass: 2000, inertia: [1000, 600, 600]}

beams:
  # The blade's z lies along +x and its y along +y. The turn points it up, as in the driver file.
  - name: blade
    beamdyn: primary.dat
    orientation: {about: [0, 1, 0], angle_deg: -90}
    root: [0, 0, 1]
    copies: {count: 3, about: [1, 0, 0]}

joints:
  - {name: shaft, type: revolute, between: [ground, hub], axis: [1, 0, 0], speed: 3}
  - {name: root, type: rigid, between: [hub, blade.root]}

loads:
  - {along: blade, force: [500, 0, 0]}

initial:
  spin: {about: [1, 0, 0], speed: 3}

analysis: {type: static}
outputs: [blade1.tip, root1, shaft]
