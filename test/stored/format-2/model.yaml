# The model of checkpoint.nc, which is at 0.2 s. Both stand for what users have stored, so neither is ever changed.
samara: 1
gravity: [0, 0, -9.81]
bodies:
  - {name: hub, position: [0, 0, 0], mass: 20, inertia: [4, 3, 3]}
beams:
  - name: arm
    axis: [[0, 0, 0], [0, 4, 0]]
    normal: [1, 0, 0]
    order: 4
    damping: 0.002
    sections:
      - {at: 0, stiffness: [1.0e7, 2.0e6, 2.0e6, 2.0e4, 3.0e4, 5.0e4], mass: [5, 5, 5, 0.2, 0.1, 0.1]}
joints:
  - {name: axle, type: revolute, between: [ground, hub], axis: [1, 0, 0], stiffness: 300}
  - {name: pitch, type: revolute, between: [hub, arm.root], axis: [0, 1, 0], speed: 0.5}
analysis: {type: dynamic, step: 0.01, end: 0.5}
outputs: [arm.tip, axle]
