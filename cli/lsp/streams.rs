//! Standard input and output, as a connection that takes no message on trust.

use std::io::{self, BufRead, Read};
use std::thread::{self, JoinHandle};

use lsp_server::{Connection, Message};

/// The largest message, which has room for the largest file that is read, and the longest header.
const MESSAGE_BYTES: u64 = 64 << 20;
const HEADER_BYTES: u64 = 4096;

/// The threads that read and write. The reader stops after an `exit`, and the writer once nobody can send.
pub struct Streams([JoinHandle<io::Result<()>>; 2]);

impl Streams {
    pub fn open() -> (Connection, Self) {
        let (ours, Connection { sender, receiver }) = Connection::memory();
        let reader = thread::spawn(move || {
            while let Some(message) = read(&mut io::stdin().lock())? {
                let is_exit = matches!(&message, Message::Notification(note) if note.method == "exit");
                if sender.send(message).is_err() || is_exit {
                    break;
                }
            }
            Ok(())
        });
        let writer =
            thread::spawn(move || receiver.iter().try_for_each(|it| it.write(&mut io::stdout().lock())));
        (ours, Self([reader, writer]))
    }

    /// Waits for both to stop, and gives what went wrong for either.
    pub fn join(self) -> io::Result<()> {
        self.0.into_iter().try_for_each(|thread| thread.join().expect("neither panics"))
    }
}

/// Looks at the header first, since [`Message::read`] makes room for whatever length that claims.
fn read(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    let mut header = String::new();
    while input.take(HEADER_BYTES - header.len() as u64).read_line(&mut header)? > "\r\n".len() {}
    let mut lengths = header.lines().filter_map(|line| line.split_once(": ")?.1.parse::<u64>().ok());
    if header.len() as u64 == HEADER_BYTES || lengths.any(|length| length > MESSAGE_BYTES) {
        let limit = MESSAGE_BYTES >> 20;
        return Err(io::Error::other(format!("it has sent a message larger than the limit of {limit} MiB")));
    }
    Message::read(&mut header.as_bytes().chain(input))
}
