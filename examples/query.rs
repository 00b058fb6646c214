//! For a query engine: a small evaluator. It lowers an expression tree, whose types are known only at run
//! time, to a plan once, and then runs that on the batches of two threads.
//!
//! ```sql
//! SELECT region, sum(cents * (100 - coalesce(percent_off, 0))) WHERE day <= ? AND weight < 2.5 GROUP BY region
//! ```

use std::error::Error;
use std::thread;

use opmask::{Cmp, Expr, Kernels, Mask, Plan, PlanBuilder, Source, Target};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Clone, Copy)]
enum Type {
    Integer,
    Float,
}

/// What an engine's binder makes. Columns and parameters have their places among a batch's sources.
enum Tree {
    Column(usize, Type),
    Parameter(usize),
    Integer(i64),
    Float(f64),
    Binary(Operator, Box<[Tree; 2]>),
}

#[derive(Clone, Copy, Debug)]
enum Operator {
    Minus,
    Times,
    Coalesce,
    Compare(Cmp),
    And,
}

fn binary(a: Tree, operator: Operator, b: Tree) -> Tree {
    Tree::Binary(operator, Box::new([a, b]))
}

#[derive(Clone, Copy, Debug)]
enum Lowered<'p> {
    Integer(Expr<'p, i64>),
    Float(Expr<'p, f64>),
    Condition(Expr<'p, bool>),
}

fn lower<'p>(plan: &'p PlanBuilder, tree: &Tree) -> Result<Lowered<'p>> {
    use Lowered::{Condition, Float, Integer};

    let (operator, [a, b]) = match *tree {
        Tree::Column(source, Type::Integer) => return Ok(Integer(plan.nullable(source))),
        Tree::Column(source, Type::Float) => return Ok(Float(plan.nullable(source))),
        Tree::Parameter(source) => return Ok(Integer(plan.scalar(source))),
        Tree::Integer(value) => return Ok(Integer(plan.constant(value))),
        Tree::Float(value) => return Ok(Float(plan.constant(value))),
        Tree::Binary(operator, ref operands) => (operator, &**operands),
    };
    Ok(match (lower(plan, a)?, operator, lower(plan, b)?) {
        (Integer(a), Operator::Minus, Integer(b)) => Integer(a.checked_sub(b)),
        (Integer(a), Operator::Times, Integer(b)) => Integer(a.checked_mul(b)),
        (Integer(a), Operator::Coalesce, Integer(b)) => Integer(a.or_else(b)),
        (Integer(a), Operator::Compare(cmp), Integer(b)) => Condition(a.compare(cmp, b)),
        (Float(a), Operator::Minus, Float(b)) => Float(a - b),
        (Float(a), Operator::Times, Float(b)) => Float(a * b),
        (Float(a), Operator::Coalesce, Float(b)) => Float(a.or_else(b)),
        (Float(a), Operator::Compare(cmp), Float(b)) => Condition(a.compare(cmp, b)),
        (Condition(a), Operator::And, Condition(b)) => Condition(a & b),
        (a, operator, b) => {
            return Err(format!("there is no {operator:?} of {a:?} and {b:?}").into());
        }
    })
}

/// `SELECT key, sum(value) WHERE condition GROUP BY key`
fn sum_by(key: &Tree, value: &Tree, condition: &Tree) -> Result<Plan> {
    let plan = Kernels::detect().plan();
    match (lower(&plan, condition)?, lower(&plan, key)?, lower(&plan, value)?) {
        (Lowered::Condition(condition), Lowered::Integer(key), Lowered::Integer(value)) => {
            plan.sum_by(0, key, value.only(condition));
        }
        _ => {
            return Err(
                "this query takes a condition, and a key and a value that are integers".into()
            );
        }
    }
    Ok(plan.build()?)
}

struct Batch {
    region: Vec<i64>,
    day: Vec<i64>,
    weight: Vec<f64>,
    cents: Vec<i64>,
    percent_off: Vec<i64>,
    /// Arrow's validity bitmap for `percent_off`.
    has_discount: Vec<u8>,
}

/// A thread's totals for each region.
fn aggregate(plan: &Plan, batches: &[Batch], last_day: i64) -> Result<[i128; 2]> {
    let (mut runner, mut totals) = (plan.runner(), [0; 2]);
    for batch in batches {
        let len = batch.day.len();
        let sources = [
            Source::column(&batch.region),
            Source::column(&batch.day),
            Source::column(&batch.weight),
            Source::column(&batch.cents),
            Source::column(Mask::new(&batch.has_discount, 0, len).over(&batch.percent_off)),
            Source::scalar(last_day),
        ];
        runner.run(len, &sources, &mut [Target::slice(&mut totals)])?;
    }
    Ok(totals)
}

fn main() -> Result<()> {
    use Operator::{And, Coalesce, Compare, Minus, Times};

    let [region, day, cents, percent_off] =
        [0, 1, 3, 4].map(|source| Tree::Column(source, Type::Integer));
    let percent_paid =
        binary(Tree::Integer(100), Minus, binary(percent_off, Coalesce, Tree::Integer(0)));
    let is_early = binary(day, Compare(Cmp::Le), Tree::Parameter(5));
    let is_light = binary(Tree::Column(2, Type::Float), Compare(Cmp::Lt), Tree::Float(2.5));
    let plan =
        sum_by(&region, &binary(cents, Times, percent_paid), &binary(is_early, And, is_light))?;

    let batches = Vec::from_iter((0..6).map(|nth| Batch {
        region: vec![0, 1, 1, 0],
        day: vec![3, 5, 8, 7 + nth],
        weight: vec![1.0, 2.0, 0.5 * nth as f64, 1.0],
        cents: vec![1000, 250, 4000, 700],
        percent_off: vec![10, -1, 50, 0],
        has_discount: vec![0b1101],
    }));
    let (first, second) = batches.split_at(3);
    let (ours, theirs) = thread::scope(|scope| {
        let other = scope.spawn(|| aggregate(&plan, second, 9));
        (aggregate(&plan, first, 9), other.join().expect("it does not panic"))
    });
    let revenue = Vec::from_iter(ours?.into_iter().zip(theirs?).map(|(a, b)| a + b));
    println!("revenue by region: {revenue:?}");
    assert_eq!(revenue, [6 * 90_000 + 3 * 70_000, 6 * 25_000 + 5 * 200_000]);
    Ok(())
}

#[test]
fn it_gives_its_answer() -> Result<()> {
    main()
}
