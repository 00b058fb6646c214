//! candle, which only the build for x86-64-v3 has.

/// Emits the code in the build that has candle, with `$peer` as its description.
macro_rules! with_candle {
    (|$peer:ident| $code:block) => {
        #[cfg(all(target_feature = "avx2", not(target_feature = "avx512f")))]
        {
            let $peer =
                harness::worker::Peer::library("candle").only_in(harness::protocol::Worker::V3);
            $code
        }
    };
}
pub(crate) use with_candle;

#[cfg(all(target_feature = "avx2", not(target_feature = "avx512f")))]
pub use tensors::{Allocated, tensor};

#[cfg(all(target_feature = "avx2", not(target_feature = "avx512f")))]
mod tensors {
    use std::sync::Once;

    use candle_core::{Device, Shape, Tensor};
    use harness::outcome::{Answer, Outcome};

    use crate::answer::Near;

    /// It also keeps candle's work on this thread, so that none of its time goes on waking another.
    pub fn tensor(values: &[f32], shape: impl Into<Shape>) -> Tensor {
        static POOL: Once = Once::new();
        POOL.call_once(|| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
            pool.build_global().expect("nothing has used rayon yet");
        });
        Tensor::from_slice(values, shape, &Device::Cpu).expect("the shape fits")
    }

    /// candle has no way to write into the caller's buffer.
    pub struct Allocated(pub candle_core::Result<Tensor>);

    impl Answer<f32> for Allocated {
        fn outcome(self, _: &[f32]) -> Outcome {
            let values = self.0.and_then(|tensor| tensor.flatten_all()?.to_vec1::<f32>());
            Near.outcome(&values.expect("candle takes this input"))
        }
    }
}
