# The previous tutorial's turbine at four wind speeds, in weak and in strong shear.
samara: 1

turbine:
  windio: ../10-whole-turbine/turbine.yaml
  wind: {speed: 11, shear_exponent: 0.1}

analysis: {step: 0.04, end: 30}
statistics: {from: 10, exponents: [10]} # 10 is a usual slope of the S-N curve for glass fibre.

sweep: # Every combination; the last key varies fastest.
  turbine.wind.speed: [8, 12, 16, 20]
  turbine.wind.shear_exponent: [0.1, 0.3]
