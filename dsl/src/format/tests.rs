use super::format;
use crate::SourceFile;

#[track_caller]
fn check(written: &str, wanted: &str) {
    for text in [written, wanted] {
        assert_eq!(format(&SourceFile::new("a.story", "a.story", text)).unwrap(), wanted);
    }
}

#[test]
fn signs_are_spaced_by_what_they_do() {
    check("connector  a , b(character):-5 .. 5 as s=2", "connector a, b (character): -5..5 as s = 2\n");
    check("fact owns ( character,thing )", "fact owns(character, thing)\n");
    check("dwarf cousin*200\"x\"", "dwarf cousin * 200 \"x\"\n");
    check(
        "define d (c:character):- c.x-1<-2|! f( c )&x in[ 1,2 ]",
        "define d(c: character): -c.x - 1 < -2 | !f(c) & x in [1, 2]\n",
    );
    check("buy:(gold>5)>gold-=5", "buy: (gold > 5) > gold -= 5\n");
    check("plot p\n f( wasp#1 )&n=wasp#2.x   #1", "plot p\n  f(wasp#1) & n = wasp#2.x #1\n");
    check("network kin\n a :b  - 1,c .5", "network kin\n  a: b -1, c .5\n");
    check(
        "plot p\n\tann\"Hi\"< a = -1,b=( 1+2 ) >#x   #y=\"a  b\"\n\t*\"Go\"if(a)\n\trun(a,b)",
        "plot p\n  ann \"Hi\" <a=-1, b=(1 + 2)> #x #y=\"a  b\"\n  * \"Go\" if (a)\n  run(a, b)\n",
    );
}

#[test]
fn keywords_lose_their_capitals_and_names_keep_them() {
    check(
        "SCENE Shop\n CAST Best: Thing WHERE Best.At IS NOT None BEST Best.Cost\n Once PER  Lead\n Weight = 3",
        "scene Shop\n  cast Best: Thing where Best.At is not none best Best.Cost\n  once per lead\n  Weight = 3\n",
    );
    check(
        "Extend Scene Shop\n  Replace When TRUE\n  Remove Once",
        "extend scene Shop\n  replace when true\n  remove once\n",
    );
    check("Extend Dwarf Jory\nOn Start\n  End", "extend Dwarf Jory\n\non start\n  end\n");
}

#[test]
fn text_stays_as_it_is() {
    check("plot p\n    “Two  spaces // {  X+1 } {~a |b}”", "plot p\n  “Two  spaces // {  X+1 } {~a |b}”\n");
    check(
        "plot p\n \"One  \n\n  // aside\n         two.\"  #t",
        "plot p\n  \"One\n    // aside\n    two.\" #t\n",
    );
}

#[test]
fn a_line_that_goes_on_stands_clear_of_its_block() {
    check("define d: a &\nb & ( c |\nd |\n(e\n))", "define d: a &\n  b & (c |\n    d |\n    (e\n    ))\n");
    check("go: a & // why\n  b\n>c\n  \"Off.\"", "go: a &  // why\n    b\n  > c\n  \"Off.\"\n");
}

#[test]
fn blank_lines_and_comments() {
    check("", "");
    check("\n \n// only\n\n", "// only\n");
    check(
        "\n\nfact a // one\nfact bbb    // two\n\n\n\nfact c//three  \n\n",
        "fact a    // one\nfact bbb  // two\n\nfact c  //three\n",
    );
    check(
        "fact a\n// About p.\nplot p\n\n    if a\n// why\n        end\n        // inner\n    // outer\n// About b.\nfact b",
        "fact a\n\n// About p.\nplot p\n  if a\n    // why\n    end\n    // inner\n  // outer\n\n// About b.\nfact b\n",
    );
    check("plot p\n  end\n  // allow(unused)\nfact b", "plot p\n  end\n\n// allow(unused)\nfact b\n");
}

#[test]
fn a_file_that_cannot_be_read_gives_its_mistakes() {
    let mistakes = format(&SourceFile::new("a.story", "a.story", "fact a\nplot p\n  \"Open\n")).unwrap_err();
    let shown: Vec<_> = mistakes.iter().map(|mistake| mistake.to_string()).collect();
    assert!(matches!(&shown[..], [one] if one.starts_with("a.story:3:3: syntax: this text is never closed")));
}
