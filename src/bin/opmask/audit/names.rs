//! The ways to spell a function's name, any of which a glob may match.

/// What GCC and LLVM add, after a dot, to name a part or a copy of a function. It runs only where
/// the function would. That is not so of the `.default` and `.resolver` of `target_clones`.
const PARTS: [&str; 12] = [
    "__part",
    "__uniq",
    "argelim",
    "argprom",
    "cold",
    "constprop",
    "isra",
    "llvm",
    "localalias",
    "lto_priv",
    "part",
    "specialized",
];

/// The first is the one to print. Mach-O puts an underscore before every name.
pub fn spellings(symbol: &str, has_underscore: bool) -> Vec<String> {
    let demangled = |name| format!("{:#}", rustc_demangle::demangle(name));
    let bare = symbol.strip_prefix('_').filter(|_| has_underscore).unwrap_or(symbol);
    let mut all = vec![demangled(bare), bare.into(), symbol.into()];
    for whole in [bare, symbol].into_iter().filter_map(whole_of) {
        all.extend([demangled(whole), whole.into()]);
    }
    all
}

/// The function that `symbol` names a part or a version of.
fn whole_of(symbol: &str) -> Option<&str> {
    // For Windows, LLVM makes each handler a function such as `?dtor$2@?0?sum@4HA`.
    if symbol.starts_with("?dtor$") || symbol.starts_with("?catch$") {
        return symbol.split_once("@?0?")?.1.strip_suffix("@4HA");
    }
    let starts_part = |&(at, _): &(usize, &str)| {
        symbol[at + 1..].split('.').next().is_some_and(|word| PARTS.contains(&word))
    };
    let part = symbol.match_indices('.').find(starts_part).map(|(at, _)| at);
    // ELF's `sum@@VERSION`. Microsoft's C++ names, and places such as `.text@0x40`, have `@` too.
    let version = symbol.find('@').filter(|_| !symbol.starts_with(['?', '.']));
    Some(&symbol[..part.or(version)?])
}
