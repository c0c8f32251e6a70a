//! What holds of every story, tried on random valid packs that use the whole language.
//!
//! `PACKS=0..500 cargo test --test random` tries those seeds. With one seed, as in `PACKS=17`, a pack that fails is cut down
//! to the lines that matter; name one test too, as that takes a while.

mod edits;
mod generate;
mod lint;
mod pack;
mod play;
mod split;
mod trial;

use std::collections::{BTreeMap, BTreeSet};

use plotwright::{EventKind, Session, Status, Story};
use plotwright_dsl::{SourceFile, format};

use play::{Run, assert_same};
use trial::{SAMPLES, Sample, USUAL, for_each_pack};

#[test]
fn the_packs_do_things() {
    let logs: Vec<_> = SAMPLES.iter().map(|sample| sample.log()).collect();
    let packs_with = |signs: &[&str]| {
        let fits = |lines: &[String]| lines.iter().zip(signs).all(|(line, sign)| line.contains(sign));
        logs.iter().filter(|log| log.windows(signs.len()).any(fits)).count()
    };
    // Each sign is in so many of every eight packs at least.
    let signs: [(&[&str], usize); 13] = [
        (&["scene scene"], 6),
        (&["scene chore"], 6),
        // Only a plan has one who is no player go anywhere.
        (&["action go Who { id: \"c2\""], 3),
        (&["action act"], 6),
        (&["cue achieved "], 4),
        (&["cue rule1"], 5),
        (&["cue rule3"], 3),
        (&["cue accepted_mission"], 1),
        (&["cue before_gossip", "News", "cue after_gossip"], 3),
        (&["menu Some"], 3),
        (&["menu None"], 1),
        (&["stirs"], 1),
        (&["fault"], 3),
    ];
    let counts = signs.map(|(sign, least)| (sign, packs_with(sign), least * (logs.len() / USUAL as usize)));
    assert!(counts.iter().all(|(_, count, least)| count >= least), "{counts:?}");
}

/// Loading also starts every cache afresh, so this sets remembered plans and failures against new searches.
#[test]
fn saving_and_loading_changes_nothing() {
    for_each_pack(|sample| {
        let run = sample.run().play(|run| {
            let save = run.session.save().unwrap();
            run.session = Session::new(sample.story(), 0);
            assert_eq!(run.session.load(&save).unwrap(), [""; 0]);
            assert!(run.session.save().unwrap() == save, "the save changed in turn {}", run.session.turn());
            run.ask_again();
        });
        run.assert_same(sample.log());
    });
}

#[test]
fn reloading_the_same_story_written_otherwise_changes_nothing() {
    for_each_pack(|sample| {
        let pack = &sample.pack;
        let stories = [&pack.load(&pack.rearranged()), &pack.load(&[pack.untidy()]), sample.story()];
        let (mut stories, has_minds) = (stories.into_iter().cycle(), pack.marked.contains("\nseen "));
        let mut run = sample.run().play(|run| {
            // After an edit everyone looks around, and a conversation starts again.
            if run.status == Status::TurnOver || !has_minds {
                assert_eq!(run.session.reload(stories.next().unwrap()).unwrap(), [""; 0]);
                run.ask_again();
            }
        });
        // An edit has each fault reported again. What a fault undoes is still compared.
        let mut expected = sample.log().to_vec();
        for log in [&mut run.log, &mut expected] {
            log.retain(|line| !line.starts_with("fault"));
        }
        run.assert_same(&expected);
    });
}

#[test]
fn taking_things_out_and_putting_them_back_changes_nothing() {
    const HELD: &str = "any(e: entity where e.at is guest | e.at is lodger | e.at is parcel)";
    for_each_pack(|sample| {
        let pack = &sample.pack;
        let guests = "character guest\n  at = p0\ncharacter lodger\n  at = p1\nthing parcel\n  at = p0\n";
        let (whole, bare) = (pack.load(&[pack.text(), guests.into()]), pack.load(&[pack.bare()]));
        let play = |meanwhile: [&Story; 2]| {
            let mut run = Run::new(&whole, pack.seed).play(|run| {
                if run.status == Status::TurnOver && run.session.turn() % 3 == 2 {
                    run.session.reload(&whole).unwrap();
                    let before = run.state();
                    // Without its holder a thing is where the source puts it, and is rightly seen there.
                    let is_held = run.session.eval(HELD).unwrap().to_string() == "true";
                    run.session
                        .reload(meanwhile[usize::from(is_held || run.session.turn() % 2 == 1)])
                        .unwrap();
                    run.session.reload(&whole).unwrap();
                    assert_same(&run.state(), &before);
                }
            });
            run.log.retain(|line| !line.starts_with("fault"));
            run
        };
        let meddled = play([sample.story(), &bare]);
        // Those who come back are seen to arrive, which is fresher news than that they were there.
        if !pack.marked.contains("\nseen ") {
            meddled.assert_same(&play([&whole; 2]).log);
        }
    });
}

#[test]
fn going_on_and_coming_back_changes_nothing() {
    for_each_pack(|sample| {
        let mut run = sample.run();
        run.session.keep_history();
        let run = run.play(|run| {
            // Each return plays the story again from a checkpoint, so not every stop has one.
            if run.stops % 5 != sample.pack.seed as usize % 5 {
                return;
            }
            let (bookmark, status, stops, lines) =
                (run.session.bookmark(), run.status, run.stops, run.log.len());
            let mut answers = 0;
            for _ in 0..3 {
                answers += usize::from(run.status == Status::Waiting);
                run.answer(1);
                run.go_on();
            }
            if status == Status::Waiting { run.session.undo(answers) } else { run.session.rewind(bookmark) }
                .unwrap();
            (run.status, run.stops) = (status, stops);
            run.log.truncate(lines);
            run.ask_again();
        });
        run.assert_same(sample.log());
    });
}

#[test]
fn a_tiny_budget_changes_nothing() {
    for_each_pack(|sample| {
        Run { budget: 1 + sample.pack.seed as u32 % 3, ..sample.run() }
            .play(|_| {})
            .assert_same(sample.log());
    });
}

#[test]
fn looking_into_a_story_changes_nothing() {
    for_each_pack(|sample| {
        let run = sample.run().play(|run| {
            let (session, number) = (&mut run.session, run.stops % 5);
            let who = format!("c{}", run.stops % 4);
            // Any of these may be refused, as for someone who has been removed.
            _ = session.why(
                &[&who, "scene", "goal", "rule", "act"].map(|stem| {
                    format!("{stem}{}", if stem == who { String::new() } else { number.to_string() })
                })[run.stops / 2 % 5],
            );
            _ = session.eval(&format!("random(1..9) + {who}.purse / tide"));
            _ = session
                .inquire(Some(&who), Some(&format!("goal{number}")))
                .map(|mut inquiry| inquiry.verdict_in_play());
            _ = (session.goals(&who), session.journal(Some(&who)), session.mood(&who));
            _ = (session.foresee("c1"), session.players(), session.guided(), session.survey());
        });
        run.assert_same(sample.log());
    });
}

#[test]
fn formatting_changes_nothing_and_settles() {
    for_each_pack(|sample| {
        let (pack, tidy) = (&sample.pack, |text: &str| format(&SourceFile::new("", "", text)).unwrap());
        let once = tidy(&pack.untidy());
        assert_eq!(tidy(&once), once);
        Run::new(&pack.load(&[once]), pack.seed).play(|_| {}).assert_same(sample.log());
    });
}

#[test]
fn the_short_cuts_come_to_what_the_long_way_does() {
    for_each_pack(|sample| {
        let pack = &sample.pack;
        Run::new(&pack.load(&[pack.twin()]), pack.seed).play(|_| {}).assert_same(sample.log());
    });
}

#[test]
fn sweeping_out_the_removed_changes_nothing() {
    for_each_pack(|sample| {
        let pack = &sample.pack;
        // They are removed in one turn, or else never.
        let [swept, unswept] = [pack.seed % 8 + 2, 0].map(|turn| {
            let dust = format!(
                "kind dust\nplot gather\n  repeat 1100\n    spawn d: dust\n  repeat 10\n    cue dusting\n    \
                if turn is {turn}\n      for d: dust\n        remove d\n    wait\n"
            );
            let run = Run::new(&pack.load(&[pack.text(), dust]), pack.seed).play(|_| {});
            let is_swept = String::from_utf8(run.session.save().unwrap()).unwrap().contains("\"forgotten\"");
            assert!(if turn == 0 { !is_swept } else { is_swept || u64::from(run.session.turn()) <= turn });
            run
        });
        swept.assert_same(&unswept.log);
    });
}

#[test]
fn a_base_and_its_mods_come_to_what_one_pack_does() {
    for_each_pack(|sample| {
        Run::new(&sample.pack.modded(), sample.pack.seed).play(|_| {}).assert_same(sample.log());
    });
    let mods: String = (0..USUAL).map(|seed| Sample::of(seed).pack.split()[1..].concat()).collect();
    let changes = ["step", "interaction", "when", "rule"]
        .map(|what| [format!("replace {what}"), format!("remove {what}")]);
    for change in
        changes.as_flattened().iter().map(|it| &**it).chain(["extend step", "extend scene", "extend guard"])
    {
        assert!(mods.contains(change), "no mod has `{change}`");
    }
}

#[test]
fn times_counts_the_scenes_and_actions_that_were_put_out() {
    for_each_pack(|sample| {
        let mut counts = BTreeMap::<String, i64>::new();
        sample.run().play(|run| {
            for event in run.session.events() {
                let (name, cast): (_, Vec<_>) = match event.kind {
                    EventKind::Scene { name, cast } => (name, cast.map(|role| role.1.to_string()).collect()),
                    EventKind::Action { name, actor, .. } => (name, vec![actor.id.into()]),
                    _ => continue,
                };
                // Words are not counted, and what was spawned has no name that an expression can use.
                let members = cast.iter().filter(|it| it.ends_with(char::is_numeric) && !it.contains('#'));
                for args in BTreeSet::from_iter(members)
                    .into_iter()
                    .map(|who| format!("{name}, {who}"))
                    .chain([name.into()])
                {
                    *counts.entry(args).or_default() += 1;
                }
            }
            for (args, &count) in counts.iter().filter(|_| run.stops.is_multiple_of(8)) {
                let times = run.session.eval(&format!("times({args})")).unwrap();
                assert_eq!(times.to_string(), count.to_string(), "times({args})");
            }
        });
    });
}
