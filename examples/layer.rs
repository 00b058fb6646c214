//! For a tensor library: what follows a matrix product in a small classifier. A bias and GELU are one
//! pass, and a norm and a softmax one call each.

use std::f32::consts::FRAC_1_SQRT_2;

use opmask::{Error, InPlace, Kernels};

const WIDTH: usize = 3;

fn classify(k: Kernels, x: &mut [f32], bias: &[f32; WIDTH]) -> Result<Vec<usize>, Error> {
    let rows = x.len() / WIDTH;
    let mut classes = vec![0; rows];

    let pass = k.pass_over(&[rows, WIDTH]);
    pass.update(&mut *x, |x| {
        let y = x + pass.read_broadcast(bias, &[WIDTH]);
        let gelu = y * 0.5 * ((y * FRAC_1_SQRT_2).erf() + 1.0);
        pass.argmax_along(&mut classes, 1, gelu);
        gelu
    });
    pass.run()?;

    k.rms_norm(&mut *x, InPlace, &[1.0; WIDTH], 1e-6);
    k.softmax(x, InPlace, WIDTH);
    Ok(classes)
}

fn main() -> Result<(), Error> {
    let mut x = [0.5, 2.0, -1.0, 1.5, -0.5, 1.0];
    let classes = classify(Kernels::detect(), &mut x, &[0.0, -0.5, 1.0])?;
    println!("classes {classes:?}, with probabilities {x:.3?}");
    assert_eq!(classes, [1, 2]);
    assert!(x.chunks(WIDTH).all(|row| (row.iter().sum::<f32>() - 1.0).abs() < 1e-6));
    Ok(())
}

#[test]
fn it_gives_its_answer() -> Result<(), Error> {
    main()
}
