//! [`Journal`]: what some groups held, in case their run fails. Its cost follows the rows or the groups,
//! whichever are fewer.

use alloc::vec::Vec;

use bytemuck::Pod;

use crate::operand::{Column, Live};

#[derive(Clone)]
pub struct Journal<T> {
    /// Whether it has the groups that rows have touched, in order. If not, it has them all.
    is_log: bool,
    keys: Vec<usize>,
    values: Vec<T>,
    /// Bytes of the validity, if there is any.
    validity: Vec<u8>,
}

impl<T: Pod> Journal<T> {
    pub const EMPTY: Self =
        Self { is_log: false, keys: Vec::new(), values: Vec::new(), validity: Vec::new() };

    pub fn start(&mut self, rows: usize, groups: &[T], validity: Option<&[u8]>) {
        // Room for either method, so that a shorter batch never allocates.
        let room = rows.min(groups.len());
        self.keys.clear();
        self.keys.reserve(room);
        self.values.clear();
        self.values.reserve(room);
        self.validity.clear();
        self.is_log = rows < groups.len();
        if let Some(validity) = validity {
            self.validity.reserve(room);
            self.validity.extend(validity.iter().take(if self.is_log {
                0
            } else {
                room.div_ceil(8)
            }));
        }
        if !self.is_log {
            self.values.extend_from_slice(groups);
        }
    }

    #[inline]
    pub fn is_log(&self) -> bool {
        self.is_log
    }

    /// Comes before the rows of these keys change their groups. Its loads are independent, and so
    /// fetch many groups from memory at once.
    #[inline]
    pub fn note<I: Pod + Into<u64>>(
        &mut self,
        keys: Column<'_, I>,
        groups: &[T],
        validity: Option<&[u8]>,
    ) {
        if !self.is_log {
            return;
        }
        let old = self.keys.len();
        match keys.mask {
            None => self.keys.extend(keys.values.iter().map(|&key| key.into() as usize)),
            Some(_) => keys.for_each_live(|_, key| self.keys.push(key.into() as usize)),
        }
        self.values.extend(self.keys[old..].iter().map(|&key| groups[key]));
        if let Some(validity) = validity {
            self.validity.extend(self.keys[old..].iter().map(|&key| validity[key / 8]));
        }
    }

    pub fn restore(&self, groups: &mut [T], validity: Option<&mut [u8]>) {
        let validity = validity.unwrap_or_default();
        if self.is_log {
            self.keys.iter().zip(&self.values).rev().for_each(|(&key, &old)| groups[key] = old);
            self.keys
                .iter()
                .zip(&self.validity)
                .rev()
                .for_each(|(&key, &old)| validity[key / 8] = old);
        } else {
            groups.copy_from_slice(&self.values);
            validity[..self.validity.len()].copy_from_slice(&self.validity);
        }
    }
}
