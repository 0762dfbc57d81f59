import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { InputError, messageOf } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";

/** Small enough that the rows parsed from a chunk are dropped while they are young, which is cheap. */
const CHUNK_BYTES = 32 * 1024;
const CHUNKS_A_READ = 8;
const LINE_FEED = 10;
const HEAD_BYTES = 256 * 1024;

export interface LogFile {
  /** Absolute; empty for standard input. */
  path: string;
  /** As messages show it. */
  name: string;
  bytes: number;
  /** Where its bytes are, if not at `path`: in a stretch of an open file, or in memory. */
  spooled?: { descriptor: number; start: number };
  content?: Buffer;
  /** Told how many of the file's bytes are read so far. */
  onRead(bytes: number): void;
}

/** A file or a zip's member, any stretch of which can be read. */
export interface Bytes extends Omit<LogFile, "path"> {
  /** The most that may be parsed at once. */
  longestPiece: number;
  read(start: number, end: number): Buffer;
}

/** The file's text without a byte-order mark, in pieces of about so many bytes. Most end with a line, and need no joining. */
export function* chunksOf(file: LogFile, bytes = CHUNK_BYTES): Generator<string> {
  const decoder = new StringDecoder("utf8");
  let done = 0;
  for (const piece of piecesOf(file, CHUNKS_A_READ * bytes)) {
    for (let start = 0, end; start < piece.length; start = end) {
      end = start + bytes + 1 + piece.subarray(start + bytes, start + 2 * bytes).indexOf(LINE_FEED);
      const text = decoder.write(piece.subarray(start, end));
      yield done + start === 0 ? withoutMark(text) : text;
    }
    file.onRead((done += piece.length));
  }
  yield decoder.end();
}

export function* piecesOf(file: LogFile, bytes = CHUNK_BYTES): Generator<Buffer> {
  const source = bytesOf(file);
  for (let start = 0; start < file.bytes; start += bytes) yield source.read(start, start + bytes);
}

export function bytesOf(file: LogFile): Bytes {
  const { spooled, content } = file;
  const read = (start: number, end: number): Buffer => {
    if (content) return content.subarray(start, end);
    const buffer = Buffer.allocUnsafe(Math.min(end, file.bytes) - start);
    let descriptor: number | undefined;
    try {
      const from = spooled ?? { descriptor: (descriptor = openSync(file.path, "r")), start: 0 };
      return buffer.subarray(0, readSync(from.descriptor, buffer, { position: from.start + start }));
    } catch (error) {
      throw new InputError(`${file.name} cannot be read: ${messageOf(error)}`);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  };
  return { ...file, longestPiece: LIMITS.jsonBytes, read };
}

/** What is in memory already has met the limit on its size. */
export function bytesIn(buffer: Buffer, name: string): Bytes {
  const read = (start: number, end: number): Buffer => buffer.subarray(start, end);
  return { name, bytes: buffer.length, longestPiece: Infinity, read, onRead: () => {} };
}

export function withoutMark(text: string): string {
  return text.replace(/^\ufeff/, "");
}

/** The first piece of the file's text: enough to tell its format and find its header. */
export function headOf(file: LogFile): string {
  return withoutMark(bytesOf(file).read(0, HEAD_BYTES).toString());
}
