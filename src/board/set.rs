//! Sets of squares, as wide as the board needs.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Square, cpu};

pub(crate) trait Set:
    Copy
    + Eq
    + Hash
    + Debug
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const EMPTY: Self;
    const CAPACITY: usize;

    /// `square` must be on the board.
    fn of(square: Square) -> Self;
    fn narrowed(wide: &Wide) -> Self;
    fn len(self) -> u32;
    /// The set must not be empty.
    fn first(self) -> Square;
    fn without_first(self) -> Self;
    /// Every square's index raised by `offset`. None may leave the board.
    fn shifted(self, offset: i32) -> Self;
    /// The members of `mask` that are in this set, as the bits of a number. `mask` has at most 32.
    fn index(self, mask: Self) -> usize;
    /// How many members come before `square`.
    fn rank_of(self, square: Square) -> usize;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn only_if(self, test: bool) -> Self {
        if test { self } else { Self::EMPTY }
    }

    #[inline(always)]
    fn add_if(&mut self, square: Square, test: bool) {
        *self |= Self::of(square).only_if(test);
    }

    /// Takes out the first square.
    #[inline(always)]
    fn pop(&mut self) -> Option<Square> {
        let first = (!self.is_empty()).then(|| self.first())?;
        *self = self.without_first();
        Some(first)
    }

    /// The members that pass a test.
    #[inline(always)]
    fn such_that(self, mut test: impl FnMut(Square) -> bool) -> Self {
        let mut passing = Self::EMPTY;
        self.squares().for_each(|square| passing.add_if(square, test(square)));
        passing
    }

    /// The union of a set for each member.
    #[inline(always)]
    fn union_of(self, mut each: impl FnMut(Square) -> Self) -> Self {
        self.squares().fold(Self::EMPTY, |all, square| all | each(square))
    }

    /// With the set of each member, then of each member that this adds, and so on.
    #[inline(always)]
    fn spread(mut self, mut each: impl FnMut(Square) -> Self) -> Self {
        let mut fresh = self;
        while !fresh.is_empty() {
            fresh = fresh.union_of(&mut each) & !self;
            self |= fresh;
        }
        self
    }

    /// False for `NOWHERE`.
    #[inline(always)]
    fn has(self, square: Square) -> bool {
        usize::from(square) < Self::CAPACITY && self.meets(Self::of(square))
    }

    /// Empty for `NOWHERE`.
    #[inline(always)]
    fn of_any(square: Square) -> Self {
        if usize::from(square) < Self::CAPACITY { Self::of(square) } else { Self::EMPTY }
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }

    fn gather(squares: impl IntoIterator<Item = Square>) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of_any(square))
    }
}

#[derive(Clone)]
pub(crate) struct Squares<S>(S);

impl<S: Set> Iterator for Squares<S> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        self.0.pop()
    }
}

macro_rules! integer_set {
    ($integer:ty, $words:expr) => {
        impl Set for $integer {
            const EMPTY: Self = 0;
            const CAPACITY: usize = 64 * $words;

            #[inline(always)]
            fn of(square: Square) -> Self {
                Self::wrapping_shl(1, square.into())
            }

            #[inline(always)]
            fn narrowed(wide: &Wide) -> Self {
                (0..$words).map(|word| Self::from(wide.0[word]) << (64 * word)).sum()
            }

            #[inline(always)]
            fn len(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> Square {
                self.trailing_zeros() as Square
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn shifted(self, offset: i32) -> Self {
                self.rotate_left(offset as u32)
            }

            #[inline(always)]
            fn index(self, mask: Self) -> usize {
                let low = cpu::extract(self as u64, mask as u64);
                if $words == 1 {
                    return low as usize;
                }
                let high = |set: Self| set.wrapping_shr(64) as u64;
                (low | cpu::extract(high(self), high(mask)) << cpu::count(mask as u64)) as usize
            }

            #[inline(always)]
            fn rank_of(self, square: Square) -> usize {
                let before = self & (Self::of(square) - 1);
                (0..$words).map(|word| cpu::count((before >> (64 * word)) as u64) as usize).sum()
            }
        }
    };
}
integer_set!(u64, 1);
integer_set!(u128, 2);

#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Words<const N: usize>([u64; N]);

/// Wide enough for any board.
pub(crate) type Wide = Words<7>;

impl<const N: usize> Default for Words<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// The derived comparison calls `memcmp`.
impl<const N: usize> PartialEq for Words<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<const N: usize> Hash for Words<N> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident $assigning:ident $assign:ident),*) => {$(
        impl<const N: usize> $operator for Words<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Words(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }

        impl<const N: usize> $assigning for Words<N> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}
word_by_word!(BitAnd bitand BitAndAssign bitand_assign, BitOr bitor BitOrAssign bitor_assign, BitXor bitxor BitXorAssign bitxor_assign);

impl<const N: usize> Not for Words<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Words(self.0.map(|word| !word))
    }
}

impl<const N: usize> Set for Words<N> {
    const EMPTY: Self = Words([0; N]);
    const CAPACITY: usize = 64 * N;

    #[inline]
    fn of(square: Square) -> Self {
        let mut set = Self::EMPTY;
        set.0[usize::from(square / 64)] = 1 << (square % 64);
        set
    }

    #[inline]
    fn add_if(&mut self, square: Square, test: bool) {
        self.0[usize::from(square / 64)] |= u64::from(test) << (square % 64);
    }

    #[inline]
    fn pop(&mut self) -> Option<Square> {
        let (index, word) = self.0.iter_mut().enumerate().find(|it| *it.1 != 0)?;
        let first = (index * 64) as Square + word.trailing_zeros() as Square;
        *word &= *word - 1;
        Some(first)
    }

    #[inline]
    fn narrowed(wide: &Wide) -> Self {
        Words(std::array::from_fn(|word| wide.0[word]))
    }

    #[inline]
    fn has(self, square: Square) -> bool {
        self.0.get(usize::from(square / 64)).is_some_and(|word| word >> (square % 64) & 1 == 1)
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    fn len(self) -> u32 {
        self.0.iter().map(|&word| cpu::count(word)).sum()
    }

    #[inline]
    fn first(self) -> Square {
        let word = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        (word * 64) as Square + self.0[word].trailing_zeros() as Square
    }

    #[inline]
    fn without_first(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word &= *word - 1;
        }
        self
    }

    #[inline]
    fn shifted(self, offset: i32) -> Self {
        let (words, bits) = (offset.div_euclid(64), offset.rem_euclid(64));
        let source = |word: i32| u128::from(self.0.get((word - words) as usize).copied().unwrap_or(0));
        Words(std::array::from_fn(|word| {
            ((source(word as i32) << 64 | source(word as i32 - 1)) >> (64 - bits)) as u64
        }))
    }

    fn index(self, mask: Self) -> usize {
        let words = self.0.iter().zip(mask.0).rev().filter(|&(_, mask)| mask != 0);
        words.fold(0, |index, (&bits, mask)| index << cpu::count(mask) | cpu::extract(bits, mask)) as usize
    }

    #[inline]
    fn rank_of(self, square: Square) -> usize {
        let word = usize::from(square / 64);
        self.0[..word].iter().map(|&bits| cpu::count(bits) as usize).sum::<usize>()
            + self.0[word].rank_of(square % 64)
    }
}
