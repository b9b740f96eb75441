# A 60 m mast with a mass on top sways after a sudden wind load. The mesh is far finer than it needs to be.
samara: 1
gravity: [0, 0, -9.81]

bodies:
  - {name: head, position: [0, 0, 60], mass: 2000, inertia: [1000, 1000, 1000]}

beams:
  - name: mast
    axis: [[0, 0, 0], [0, 0, 60]]
    normal: [0, 1, 0]
    elements: 40
    order: 10
    damping: 0.01
    sections: [{stiffness: [6e9, 1.2e9, 1.2e9, 6e8, 8e8, 8e8], mass: [240, 240, 240, 60, 30, 30]}]

joints:
  - {name: base, type: rigid, between: [ground, mast.root]}
  - {name: top, type: rigid, between: [mast.tip, head]}

loads:
  - {along: mast, force: [500, 0, 0], factor: [[0, 0], [0.5, 1]]}

analysis: {type: dynamic, step: 0.02, end: 10}
outputs: [head, base]
