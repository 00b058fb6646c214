//! The nine queries. Their joins are in the order that DuckDB picks. Decimals are in cents.

use anyhow::Result;
use arrow_array::types::Date32Type;
use opmask::{Expr, Kernels};

use crate::batch::Scope;
use crate::operators::Stream;
use crate::tables::Table;

type Plan = fn(&Database) -> Vec<String>;

/// Each one's number, the standard's parameters for its SQL, and our plan.
pub const QUERIES: [(i32, &[&str], Plan); 9] = [
    (1, &["90"], q1),
    (3, &["BUILDING", "1995-03-15"], q3),
    (6, &["1994-01-01", "0.06", "24"], q6),
    (9, &["green"], q9),
    (12, &["MAIL", "SHIP", "1994-01-01"], q12),
    (13, &["special", "requests"], q13),
    (14, &["1995-09-01"], q14),
    (18, &["300"], q18),
    (19, &["Brand#12", "Brand#23", "Brand#34", "1", "10", "20"], q19),
];

const TABLES: [&str; 7] =
    ["customer", "lineitem", "nation", "orders", "part", "partsupp", "supplier"];

pub struct Database(Kernels, Vec<Table<'static>>);

impl Database {
    pub fn new(k: Kernels, load: impl Fn(&str) -> Result<Table<'static>>) -> Result<Self> {
        Ok(Self(k, TABLES.into_iter().map(load).collect::<Result<_>>()?))
    }

    fn scan(&self, name: &str) -> Stream<'_> {
        Stream::scan(self.0, &self.1[TABLES.iter().position(|&table| table == name).expect(name)])
    }
}

fn day(text: &str) -> i32 {
    Date32Type::from_naive_date(text.parse().expect(text))
}

fn during<'s>(s: &'s Scope, name: &'static str, first: &str, last: &str) -> Expr<'s, bool> {
    s.int(name).between(day(first), day(last))
}

/// In four places.
fn revenue(s: &Scope) -> Expr<'_, i128> {
    s.decimal("l_extendedprice") * (100 - s.decimal("l_discount"))
}

fn q1(db: &Database) -> Vec<String> {
    let summed = ["l_quantity", "l_extendedprice", "l_discount"];
    // So few rows fail the filter that it is cheaper to pass over them than to take the others.
    let groups = db.scan("lineitem").group(&["l_returnflag", "l_linestatus"], |s, totals| {
        let wanted = s.int("l_shipdate").le(day("1998-12-01") - 90);
        for name in summed {
            totals.sum(name, s.decimal(name).only(wanted));
        }
        totals.sum("revenue", revenue(s).only(wanted));
        totals.sum("charge", revenue(s).checked_mul(100 + s.decimal("l_tax")).only(wanted));
        totals.count("rows", wanted);
    });
    let rows = groups.rows(["l_returnflag", "l_linestatus"]).filter(|r| r.real("rows", 0) > 0.0);
    Vec::from_iter(rows.map(|r| {
        let sums = "l_returnflag l_linestatus l_quantity:2 l_extendedprice:2 revenue:4 charge:6";
        let [a, b, c] = summed.map(|name| r.real(name, 2) / r.real("rows", 0));
        format!("{}|{a}|{b}|{c}|{}", r.show(sums), r.show("rows"))
    }))
}

fn q3(db: &Database) -> Vec<String> {
    let customers = db.scan("customer").filter(|s| s.one_of("c_mktsegment", &["BUILDING"]));
    let orders = db.scan("orders").only(|s| s.int("o_orderdate").lt(day("1995-03-15")));
    let orders = orders.join(&["o_custkey"], customers, &["c_custkey"]);
    let items = db.scan("lineitem").only(|s| s.int("l_shipdate").gt(day("1995-03-15")));
    let items = items.join(&["l_orderkey"], orders, &["o_orderkey"]);
    let keys = ["l_orderkey", "o_orderdate", "o_shippriority"];
    let groups = items.group(&keys, |s, totals| totals.sum("revenue", revenue(s)));
    let rows = groups.rows(["-revenue", "o_orderdate"]).take(10);
    rows.map(|r| r.show("l_orderkey revenue:4 o_orderdate:date o_shippriority")).collect()
}

fn q6(db: &Database) -> Vec<String> {
    let items = db.scan("lineitem").filter(|s| during(s, "l_shipdate", "1994-01-01", "1994-12-31"));
    let items = items.filter(|s| s.decimal("l_discount").between(5, 7));
    let total = items.filter(|s| s.decimal("l_quantity").lt(2400)).group(&[], |s, totals| {
        totals.sum("revenue", s.decimal("l_extendedprice") * s.decimal("l_discount"));
    });
    total.rows([]).map(|r| r.show("revenue:4")).collect()
}

fn q9(db: &Database) -> Vec<String> {
    let parts = db.scan("part").filter(|s| s.like("p_name", "%green%"));
    let suppliers = db.scan("supplier").join(&["s_nationkey"], db.scan("nation"), &["n_nationkey"]);
    let supplies = db.scan("partsupp").join(&["ps_partkey"], parts, &["p_partkey"]);
    let supplies = supplies.join(&["ps_suppkey"], suppliers, &["s_suppkey"]);
    let keys = ["l_partkey", "l_suppkey"];
    let items = db.scan("lineitem").join(&keys, supplies, &["ps_partkey", "ps_suppkey"]);
    let items = db.scan("orders").join(&["o_orderkey"], items, &["l_orderkey"]);
    let items = items.with("year", |s| s.int("o_orderdate").year());
    let groups = items.group(&["n_name", "year"], |s, totals| {
        totals.sum("profit", revenue(s) - s.decimal("ps_supplycost") * s.decimal("l_quantity"));
    });
    groups.rows(["n_name", "-year"]).map(|r| r.show("n_name year profit:4")).collect()
}

fn q12(db: &Database) -> Vec<String> {
    let items = db.scan("lineitem").filter(|s| {
        let due = s.int("l_commitdate");
        let is_late = s.int("l_shipdate").lt(due) & due.lt(s.int("l_receiptdate"));
        during(s, "l_receiptdate", "1994-01-01", "1994-12-31") & is_late
    });
    let items = items.filter(|s| s.one_of("l_shipmode", &["MAIL", "SHIP"]));
    let items = db.scan("orders").join(&["o_orderkey"], items, &["l_orderkey"]);
    let groups = items.group(&["l_shipmode"], |s, totals| {
        let is_high = s.one_of("o_orderpriority", &["1-URGENT", "2-HIGH"]);
        totals.count("high", is_high);
        totals.count("low", !is_high);
    });
    groups.rows(["l_shipmode"]).map(|r| r.show("l_shipmode high low")).collect()
}

fn q13(db: &Database) -> Vec<String> {
    let counts = db.scan("orders").group(&["o_custkey"], |s, totals| {
        totals.count("count", !s.like("o_comment", "%special%requests%"));
    });
    let counts = counts.table();
    let on = (&["c_custkey"][..], Stream::scan(db.0, &counts), &["o_custkey"][..]);
    let all = db.scan("customer").left_join(on, "orders", |s| s.get::<u64>("count").checked_cast());
    let groups = all.group(&["orders"], |s, totals| totals.count("rows", s.plan.constant(true)));
    groups.rows(["-rows", "-orders"]).map(|r| r.show("orders rows")).collect()
}

fn q14(db: &Database) -> Vec<String> {
    let items = db.scan("lineitem").filter(|s| during(s, "l_shipdate", "1995-09-01", "1995-09-30"));
    let items = items.join(&["l_partkey"], db.scan("part"), &["p_partkey"]);
    let total = items.group(&[], |s, totals| {
        totals.sum("promo", revenue(s).only(s.like("p_type", "PROMO%")));
        totals.sum("all", revenue(s));
    });
    total.rows([]).map(|r| (100.0 * r.real("promo", 4) / r.real("all", 4)).to_string()).collect()
}

fn q18(db: &Database) -> Vec<String> {
    let items = db.scan("lineitem");
    let sums = items.group(&["l_orderkey"], |s, totals| totals.sum("sum", s.decimal("l_quantity")));
    let sums = sums.table();
    let large = Stream::scan(db.0, &sums).filter(|s| s.decimal("sum").gt(30_000));
    let orders = db.scan("orders").join(&["o_orderkey"], large, &["l_orderkey"]);
    let orders = orders.join(&["o_custkey"], db.scan("customer"), &["c_custkey"]);
    let keys = ["c_name", "c_custkey", "o_orderkey", "o_orderdate", "o_totalprice"];
    let groups = orders.group(&keys, |s, totals| totals.sum("sum", s.decimal("sum")));
    let shown = "c_name c_custkey o_orderkey o_orderdate:date o_totalprice:2 sum:2";
    groups.rows(["-o_totalprice", "o_orderdate"]).take(100).map(|r| r.show(shown)).collect()
}

fn q19(db: &Database) -> Vec<String> {
    /// Each kind of part that is wanted, and its least quantity.
    fn kinds(s: &Scope) -> [(Expr<'_, bool>, i128); 3] {
        [
            ("Brand#12", ["SM CASE", "SM BOX", "SM PACK", "SM PKG"], 5, 100),
            ("Brand#23", ["MED BAG", "MED BOX", "MED PKG", "MED PACK"], 10, 1000),
            ("Brand#34", ["LG CASE", "LG BOX", "LG PACK", "LG PKG"], 15, 2000),
        ]
        .map(|(brand, containers, size, least)| {
            let fits = s.int("p_size").between(1, size) & s.one_of("p_container", &containers);
            (s.one_of("p_brand", &[brand]) & fits, least)
        })
    }

    let parts = db.scan("part").filter(|s| {
        let [a, b, c] = kinds(s);
        a.0 | b.0 | c.0
    });
    // The join drops more rows than the tests of strings do, so it goes first.
    let items = db.scan("lineitem").join(&["l_partkey"], parts, &["p_partkey"]).filter(|s| {
        let is_flown = s.one_of("l_shipmode", &["AIR", "AIR REG"])
            & s.one_of("l_shipinstruct", &["DELIVER IN PERSON"]);
        let fits = kinds(s)
            .map(|(kind, least)| kind & s.decimal("l_quantity").between(least, least + 1000));
        is_flown & (fits[0] | fits[1] | fits[2])
    });
    let total = items.group(&[], |s, totals| totals.sum("revenue", revenue(s)));
    total.rows([]).map(|r| r.show("revenue:4")).collect()
}
