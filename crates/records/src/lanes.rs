//! Classifying 64 bytes at a time. Bit `i` of a mask stands for byte `i`.

pub type Block = [u8; 64];

pub trait Lanes: Copy {
    /// The bytes from `low` to `high`.
    fn within(self, block: &Block, low: u8, high: u8) -> u64;

    #[inline(always)]
    fn equal(self, block: &Block, byte: u8) -> u64 {
        self.within(block, byte, byte)
    }
}

/// Work that can use any lanes. A closure would be compiled without their vector instructions.
pub trait Task {
    type Output;

    /// It must be inlined, and so must all that it gives the lanes to.
    fn run(self, lanes: impl Lanes) -> Self::Output;
}

/// Runs `task` with the best instructions that this processor has.
pub fn on_widest_lanes<T: Task>(task: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    {
        use pulp::x86::{V3, V4};

        struct Call<L, T>(L, T);

        impl<L: Lanes, T: Task> pulp::NullaryFnOnce for Call<L, T> {
            type Output = T::Output;

            #[inline(always)]
            fn call(self) -> T::Output {
                self.1.run(self.0)
            }
        }

        if let Some(simd) = V4::try_new() {
            return simd.vectorize(Call(simd, task));
        }
        if let Some(simd) = V3::try_new() {
            return simd.vectorize(Call(simd, task));
        }
    }
    task.run(Portable)
}

/// The 64 bytes from `at`. Beyond the end of `text` they are spaces, and `spare` holds them.
#[inline(always)]
pub fn block_at<'a>(text: &'a [u8], at: usize, spare: &'a mut Block) -> &'a Block {
    let rest = &text[at..];
    rest.first_chunk().unwrap_or_else(|| {
        spare.fill(b' ');
        spare[..rest.len()].copy_from_slice(rest);
        spare
    })
}

/// Plain Rust, shaped so that compilers use whatever vectors the target always has.
#[derive(Clone, Copy)]
pub struct Portable;

impl Lanes for Portable {
    #[inline(always)]
    fn within(self, block: &Block, low: u8, high: u8) -> u64 {
        let mut flags = [0; 64];
        for (flag, byte) in flags.iter_mut().zip(block) {
            *flag = u8::from(byte.wrapping_sub(low) <= high - low);
        }
        let mut mask = 0;
        for (index, &eight) in flags.as_chunks().0.iter().enumerate() {
            // The product gathers the lowest bit of each byte in the top byte.
            let bits = u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            mask |= bits << (8 * index);
        }
        mask
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::__m256i;

    use pulp::cast;
    use pulp::x86::{V3, V4};

    use super::{Block, Lanes};

    impl Lanes for V4 {
        #[inline(always)]
        fn within(self, block: &Block, low: u8, high: u8) -> u64 {
            let above = self.avx512bw._mm512_sub_epi8(cast(*block), cast([low; 64]));
            self.avx512bw._mm512_cmple_epu8_mask(above, cast([high - low; 64]))
        }

        #[inline(always)]
        fn equal(self, block: &Block, byte: u8) -> u64 {
            self.avx512bw._mm512_cmpeq_epi8_mask(cast(*block), cast([byte; 64]))
        }
    }

    #[inline(always)]
    fn mask(simd: V3, low_half: __m256i, high_half: __m256i) -> u64 {
        let low = simd.avx2._mm256_movemask_epi8(low_half) as u32;
        u64::from(low) | u64::from(simd.avx2._mm256_movemask_epi8(high_half) as u32) << 32
    }

    impl Lanes for V3 {
        #[inline(always)]
        fn within(self, block: &Block, low: u8, high: u8) -> u64 {
            // AVX2 compares only signed bytes, so the range is moved to start at -128.
            let [a, b]: [__m256i; 2] = cast(*block);
            let shift = cast([low ^ 0x80; 32]);
            let limit = cast([(high - low + 1) ^ 0x80; 32]);
            let a = self.avx2._mm256_cmpgt_epi8(limit, self.avx2._mm256_sub_epi8(a, shift));
            let b = self.avx2._mm256_cmpgt_epi8(limit, self.avx2._mm256_sub_epi8(b, shift));
            mask(self, a, b)
        }

        #[inline(always)]
        fn equal(self, block: &Block, byte: u8) -> u64 {
            let [a, b]: [__m256i; 2] = cast(*block);
            let byte = cast([byte; 32]);
            mask(self, self.avx2._mm256_cmpeq_epi8(a, byte), self.avx2._mm256_cmpeq_epi8(b, byte))
        }
    }
}
