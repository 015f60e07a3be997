//! Moving lanes about by a list of bits, on any processor.

use num_traits::{PrimInt, WrappingSub};

#[inline(always)]
pub fn mark<T: PrimInt>(lanes: &[T], bits: &mut [u8]) -> usize {
    let mut count = 0;
    for (byte, lanes) in bits.iter_mut().zip(lanes.as_chunks::<8>().0) {
        *byte = (0..8).fold(0, |byte, at| byte | u8::from(lanes[at] > T::zero()) << at);
        count += byte.count_ones() as usize;
    }
    count
}

#[inline(always)]
pub fn pack<T: PrimInt>(out: &mut [T], lanes: &[T], bits: &[u8]) {
    let mut next = 0;
    for (lanes, byte) in lanes.as_chunks::<8>().0.iter().zip(bits) {
        for (at, &lane) in lanes.iter().enumerate() {
            out[next] = lane;
            next += usize::from(!byte >> at & 1);
        }
    }
}

#[inline(always)]
pub fn unpack<T: PrimInt + WrappingSub + From<u8>>(out: &mut [T], packed: &[T], bits: &[u8]) {
    let mut next = 0;
    for (out, byte) in out.as_chunks_mut::<8>().0.iter_mut().zip(bits) {
        for (at, out) in out.iter_mut().enumerate() {
            let is_set = byte >> at & 1;
            *out = packed[next] & T::zero().wrapping_sub(&is_set.into());
            next += usize::from(is_set);
        }
    }
}
