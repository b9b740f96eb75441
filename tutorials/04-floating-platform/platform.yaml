# An invented floating platform of 5000 t on three taut lines, in water 100 m deep. The surface is at z = 0.
samara: 1
gravity: [0, 0, -9.81]

bodies:
  - {name: platform, position: [0, 0, -10], mass: 5e6, inertia: [4e9, 4e9, 3e9]}

bushings:
  # The water: it restores heave, roll and pitch, and damps all six motions.
  - name: water
    between: [ground, platform]
    stiffness: [0, 0, 2e6, 1.5e9, 1.5e9, 0]
    damping: [1.5e5, 1.5e5, 4e5, 4e8, 4e8, 1e8]

springs:
  # From anchor to fairlead, each is 410 m long: 400 m out and 90 m down. So it starts with 1e5 x 8.2 = 820 kN.
  - &line
    name: upwind
    between: [ground, platform]
    points: [[-430, 0, -100], [-30, 0, -10]]
    stiffness: 1e5
    rest_length: 401.8
    tension_only: true
  - {<<: *line, name: left, points: [[215, 372.391, -100], [15, 25.981, -10]]}
  - {<<: *line, name: right, points: [[215, -372.391, -100], [15, -25.981, -10]]}

loads:
  - {at: platform, force: [0, 0, 49.59e6]} # Buoyancy: 49,050 kN of weight, and 540 kN for the lines' downward pull.
  - {at: platform, point: [0, 0, 90], force: [8e5, 0, 0], factor: [[0, 0], [10, 1]]} # A rotor's thrust, rising over 10 s.

analysis: {type: dynamic, step: 0.1, end: 300}
outputs: [platform, upwind, left]
