//! A VEX and EVEX encoder.
