//! From Arrow's arrays to opmask's arguments and back, with nothing copied either way.

use arrow_array::{Array, ArrowPrimitiveType, BooleanArray, Int64Array, PrimitiveArray};
use arrow_buffer::{BooleanBuffer, NullBuffer};
use opmask::{Error, Kernels, Mask, Masked};

fn mask(bits: &BooleanBuffer) -> Mask<'_> {
    Mask::new(bits.values(), bits.offset(), bits.len())
}

/// Arrow leaves the bitmap out when a column has no nulls.
fn column<A: ArrowPrimitiveType>(array: &PrimitiveArray<A>) -> Masked<'_, A::Native> {
    Masked::optional(array.values(), array.nulls().map(|nulls| mask(nulls.inner())))
}

fn array<A: ArrowPrimitiveType>(values: Vec<A::Native>, validity: Vec<u8>) -> PrimitiveArray<A> {
    let nulls = NullBuffer::new(BooleanBuffer::new(validity.into(), 0, values.len()));
    PrimitiveArray::new(values.into(), Some(nulls))
}

/// `price * quantity`, and whether that is over 100.
fn totals(price: &Int64Array, quantity: &Int64Array) -> Result<(Int64Array, BooleanArray), Error> {
    let rows = price.len();
    let (mut values, [mut validity, mut large]) =
        (vec![], [(); 2].map(|()| vec![0; rows.div_ceil(8)]));

    let pass = Kernels::detect().pass(rows);
    let total = pass.read(column(price)).checked_mul(pass.read(column(quantity)));
    pass.append(&mut values, total);
    pass.write_bits(&mut validity, total.is_valid());
    pass.write_bits(&mut large, total.gt(100));
    pass.run()?;

    let totals = array(values, validity);
    let large =
        BooleanArray::new(BooleanBuffer::new(large.into(), 0, rows), totals.nulls().cloned());
    Ok((totals, large))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A slice's validity starts in the middle of a byte.
    let price = Int64Array::from(vec![None, Some(30), None, Some(7), Some(250)]).slice(1, 4);
    let quantity = Int64Array::from(vec![4, 1, 2, 1]);
    let (totals, large) = totals(&price, &quantity)?;
    println!("{totals:?}\n{large:?}");

    assert_eq!(totals.to_data(), arrow_arith::numeric::mul(&price, &quantity)?.to_data());
    assert_eq!(large, arrow_ord::cmp::gt(&totals, &Int64Array::new_scalar(100))?);
    Ok(())
}

#[test]
fn arrow_agrees() -> Result<(), Box<dyn std::error::Error>> {
    main()
}
