//! [`Sha1Costs`]: the speeds of the SHA-1 routines on each family of CPUs.

/// What each routine takes for a block in every lane, where one stream of SHA instructions takes 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sha1Costs {
    /// One, two and three streams of SHA instructions.
    pub streams: [u16; 3],
    /// One stream without them.
    pub scalar: u16,
    /// Eight lanes of vectors that cannot rotate, eight of those that can, and 16.
    pub lanes: [u16; 3],
}

#[allow(dead_code, reason = "an architecture names only its own CPUs")]
impl Sha1Costs {
    /// Measured, but for eight rotating lanes, which are modelled from the number of ports.
    pub const ICE_LAKE: Self =
        Self { streams: [100, 160, 250], scalar: 180, lanes: [400, 250, 340] };
    /// Measured. Zen 3's ratios between the routines that it has are the same.
    pub const ZEN_4: Self = Self { streams: [100, 112, 127], scalar: 165, lanes: [346, 221, 404] };
    /// Measured, but for eight rotating lanes, which have the latency that bounds 16.
    pub const ZEN_5: Self = Self { streams: [100, 110, 120], scalar: 140, lanes: [400, 265, 270] };
}
