//! The examples of `docs/scripts.md`: each block fenced `story scripted` goes with the `rhai` block after it.

#[test]
fn the_examples_pass_their_tests() {
    let page = include_str!("../../docs/scripts.md").replace("\r\n", "\n");
    let blocks =
        |fence: &'static str| page.split(fence).skip(1).map(|rest| rest.split("```\n").next().unwrap());
    let (stories, scripts): (Vec<_>, Vec<_>) =
        (blocks("```story scripted\n").collect(), blocks("```rhai\n").collect());
    assert!(!stories.is_empty() && stories.len() == scripts.len());
    stories.into_iter().zip(scripts).for_each(|(story, script)| super::passes(story, script));
}
