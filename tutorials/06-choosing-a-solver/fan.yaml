# Forty uniform blades on a free hub, which a torque starts from rest. The data is invented.
samara: 1

bodies:
  - {name: hub, position: [0, 0, 0], mass: 500, inertia: [400, 200, 200]}

beams:
  - name: blade
    axis: [[0, 0, 1], [0, 0, 11]]
    normal: [0, 1, 0]
    damping: 0.002
    sections: [{stiffness: [2e8, 4e7, 4e7, 2e5, 3e5, 1e6], mass: [10, 10, 10, 0.25, 0.05, 0.2]}]
    copies: {count: 40, about: [1, 0, 0]}

joints:
  - {name: shaft, type: revolute, between: [ground, hub], axis: [1, 0, 0], torque: [[0, 0], [0.2, 2e5]]}
  - {name: root, type: rigid, between: [hub, blade.root]}

loads:
  - {along: blade, force: [100, 0, 0], factor: [[0, 0], [0.2, 1]]}

analysis: {type: dynamic, step: 0.01, end: 1}
outputs: [blade1.tip, shaft]
