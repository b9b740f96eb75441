# An invented 1.5 MW geared turbine, for the tutorials and the tests. Its polars are made up too: a straight lift curve
# that stalls into a flat plate's. It describes no real machine.
windIO_version: "2.0"
name: samara 1.5 MW
assembly:
  drivetrain: geared
  rotor_orientation: Upwind
  number_of_blades: 3
  hub_height: 70.0
  rated_power: 1.5e+6
  cut_in_wind_speed: 4.0
  cut_out_wind_speed: 25.0

components:
  blade:
    reference_axis:
      x: {grid: [0, 0.25, 0.5, 0.75, 1], values: [0, -0.1, -0.4, -0.9, -1.6]}
      y: {grid: [0, 1], values: [0, 0]}
      z: {grid: [0, 1], values: [0, 40]}
    outer_shape:
      chord:
        grid: &shape [0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.96, 1]
        values: [1.9, 2.1, 2.6, 3.2, 3.1, 2.8, 2.45, 2.15, 1.86, 1.64, 1.4, 1.1, 0.5]
      twist:
        grid: *shape
        values: [13, 13, 13, 13, 9.8, 6.4, 4.2, 2.7, 1.6, 0.8, 0.1, -0.2, -0.4]
      rthick:
        grid: *shape
        values: [1, 0.85, 0.6, 0.32, 0.27, 0.24, 0.21, 0.19, 0.18, 0.18, 0.18, 0.18, 0.18]
      section_offset_y:
        grid: *shape
        values: [0.95, 0.987, 1.04, 1.06, 0.93, 0.84, 0.735, 0.644, 0.557, 0.491, 0.42, 0.33, 0.15]
      airfoils:
        - {name: round, spanwise_position: 0.0, configuration: [default], weight: [1.0]}
        - {name: thick, spanwise_position: 0.2, configuration: [default], weight: [1.0]}
        - {name: thin, spanwise_position: 0.7, configuration: [default], weight: [1.0]}
    structure:
      anchors: []
      layers: []
      elastic_properties:
        stiffness_matrix:
          grid: &sections [0, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1]
          K11: [8.00e+8, 2.00e+8, 1.26e+8, 8.00e+7, 4.90e+7, 3.00e+7, 1.22e+7, 5.00e+6]
          K22: [8.00e+8, 3.00e+8, 2.12e+8, 1.50e+8, 9.49e+7, 6.00e+7, 2.45e+7, 1.00e+7]
          K33: [6.00e+9, 3.00e+9, 2.19e+9, 1.60e+9, 9.80e+8, 6.00e+8, 2.45e+8, 1.00e+8]
          K44: [4.00e+9, 1.80e+9, 9.49e+8, 5.00e+8, 2.12e+8, 9.00e+7, 2.12e+7, 5.00e+6]
          K55: [4.00e+9, 9.00e+8, 3.55e+8, 1.40e+8, 4.73e+7, 1.60e+7, 2.83e+6, 5.00e+5]
          K66: [1.50e+9, 2.00e+8, 7.75e+7, 3.00e+7, 1.22e+7, 5.00e+6, 1.41e+6, 4.00e+5]
        inertia_matrix:
          grid: *sections
          mass: [450, 220, 169, 130, 84.6, 55, 23.5, 10]
          i_edge: [250, 120, 65.7, 36, 17, 8, 2, 0.5]
          i_flap: [250, 30, 13.4, 6, 2.45, 1, 0.316, 0.1]
        structural_damping:
          mu: [0.002, 0.001, 0.001, 0.001, 0.002, 0.001]

  hub:
    diameter: 3.0
    cone_angle: 2.5
    cd: 0.5
    elastic_properties: {mass: 15000, inertia: [30000, 20000, 20000, 0, 0, 0], location: [0, 0, 0]}

  drivetrain:
    outer_shape: {uptilt: 5.0, distance_tt_hub: 1.8, overhang: 3.8}
    gearbox: {gear_ratio: 90, efficiency: 0.97}
    generator:
      rpm_efficiency: {grid: [0, 1], values: [0.96, 0.96]}
      elastic_properties: {mass: 6000, inertia: [70, 0, 0], location: [0, 0, 0]}
    elastic_properties:
      mass: 52000
      inertia: [60000, 280000, 280000, 0, 0, 0]
      location: [0.7, 0, 1.5]
      spring_constant: 2.0e+8
      damping_coefficient: 8.0e+5

  yaw:
    elastic_properties: {mass: 2500, inertia: [0, 0, 0], location: [0, 0, 0]}

  tower:
    reference_axis:
      x: {grid: [0, 1], values: [0, 0]}
      y: {grid: [0, 1], values: [0, 0]}
      z: {grid: [0, 1], values: [0, 68.2]}
    outer_shape:
      outer_diameter: {grid: [0, 0.25, 0.5, 0.75, 1], values: [4.3, 3.9, 3.5, 3.05, 2.6]}
      cd: {grid: [0, 1], values: [0.6, 0.6]}
    structure:
      outfitting_factor: 1.07
      layers:
        - {name: wall, material: steel, thickness: {grid: [0, 1], values: [0.026, 0.012]}}

airfoils:
  - name: round
    rthick: 1.0
    aerodynamic_center: 0.5
    coordinates:
      x: [1, 0.962, 0.854, 0.691, 0.5, 0.309, 0.146, 0.038, 0, 0.038, 0.146, 0.309, 0.5, 0.691, 0.854, 0.962, 1]
      y: [0, 0.191, 0.354, 0.462, 0.5, 0.462, 0.354, 0.191, 0, -0.191, -0.354, -0.462, -0.5, -0.462, -0.354, -0.191, 0]
    polars:
      - configuration: default
        re_sets:
          - re: 4.0e+6
            cl: {grid: [-180, 180], values: [0, 0]}
            cd: {grid: [-180, 180], values: [0.5, 0.5]}
            cm: {grid: [-180, 180], values: [0, 0]}
  - name: thick
    rthick: 0.32
    aerodynamic_center: 0.25
    coordinates:
      x: [1, 0.962, 0.854, 0.691, 0.5, 0.309, 0.146, 0.038, 0, 0.038, 0.146, 0.309, 0.5, 0.691, 0.854, 0.962, 1]
      y: [0, 0.018, 0.064, 0.121, 0.166, 0.181, 0.154, 0.088, 0, -0.081, -0.129, -0.139, -0.116, -0.078, -0.039, -0.011, 0]
    polars:
      - configuration: default
        re_sets:
          - re: 4.0e+6
            cl:
              grid: &angles [-180, -170, -150, -135, -110, -90, -70, -45, -30, -20, -14, -10, -6, 0, 4, 6, 8, 10, 12, 14, 17, 20, 25, 30, 45, 70, 90, 110, 135, 150, 170, 180]
              values: [0, 0.269, 0.682, 0.788, 0.506, 0, -0.675, -1.05, -0.909, -0.72, -0.85, -0.851, -0.397, 0.284, 0.737, 0.964, 1.191, 1.34, 1.4, 1.325, 1.228, 1.161, 1.05, 1.03, 1.05, 0.675, 0, -0.506, -0.788, -0.682, -0.269, 0]
            cd:
              grid: *angles
              values: [0.04, 0.0852, 0.415, 0.79, 1.365, 1.54, 1.365, 0.79, 0.4379, 0.1721, 0.0534, 0.0202, 0.014, 0.012, 0.0124, 0.013, 0.014, 0.0152, 0.0216, 0.0382, 0.079, 0.143, 0.3119, 0.4331, 0.79, 1.365, 1.54, 1.365, 0.79, 0.415, 0.0852, 0.04]
            cm:
              grid: *angles
              values: [0, 0.084, 0.241, 0.342, 0.454, 0.42, 0.339, 0.196, 0.029, -0.022, -0.08, -0.08, -0.08, -0.08, -0.08, -0.08, -0.08, -0.08, -0.08, -0.08, -0.08, -0.138, -0.162, -0.189, -0.196, -0.339, -0.42, -0.454, -0.342, -0.241, -0.084, 0]
  - name: thin
    rthick: 0.18
    aerodynamic_center: 0.25
    coordinates:
      x: [1, 0.962, 0.854, 0.691, 0.5, 0.309, 0.146, 0.038, 0, 0.038, 0.146, 0.309, 0.5, 0.691, 0.854, 0.962, 1]
      y: [0, 0.012, 0.042, 0.077, 0.104, 0.111, 0.092, 0.051, 0, -0.044, -0.067, -0.069, -0.054, -0.034, -0.017, -0.004, 0]
    polars:
      - configuration: default
        re_sets:
          - re: 4.0e+6
            cl:
              grid: *angles
              values: [0, 0.269, 0.682, 0.788, 0.506, 0, -0.675, -1.05, -0.909, -0.72, -0.85, -0.737, -0.284, 0.397, 0.851, 1.078, 1.305, 1.532, 1.64, 1.7, 1.588, 1.407, 1.05, 1.03, 1.05, 0.675, 0, -0.506, -0.788, -0.682, -0.269, 0]
            cd:
              grid: *angles
              values: [0.04, 0.0852, 0.415, 0.79, 1.365, 1.54, 1.365, 0.79, 0.4329, 0.1412, 0.0354, 0.0118, 0.009, 0.007, 0.0074, 0.008, 0.009, 0.0102, 0.0118, 0.0202, 0.0551, 0.1121, 0.2673, 0.4281, 0.79, 1.365, 1.54, 1.365, 0.79, 0.415, 0.0852, 0.04]
            cm:
              grid: *angles
              values: [0, 0.084, 0.241, 0.342, 0.454, 0.42, 0.339, 0.196, 0.039, -0.012, -0.07, -0.07, -0.07, -0.07, -0.07, -0.07, -0.07, -0.07, -0.07, -0.07, -0.07, -0.128, -0.152, -0.179, -0.196, -0.339, -0.42, -0.454, -0.342, -0.241, -0.084, 0]

materials:
  - {name: steel, orth: 0, rho: 7850, E: 2.1e+11, nu: 0.3}

control:
  min_rotor_speed: 8.0
  rated_rotor_speed: 17.2
  optimal_tsr: 7.5
  fine_pitch: 0.0
  max_pitch_limit: 90.0
  max_pitch_rate: 8.0
  pitch_actuator_frequency: 8.0
  pitch_actuator_damping: 0.7
