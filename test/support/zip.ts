import { deflateRawSync } from "node:zlib";

export interface Member {
  name: string;
  content: string | object;
  /** Bytes that are already Zstandard; otherwise the content is deflated. */
  zstd?: Buffer;
  declaredSize?: number;
}

/** A Zstandard frame of one uncompressed block. The window descriptor 0x58 asks for 2 MB. */
export function zstdFrame(text: string, windowDescriptor = 0x58) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, windowDescriptor, 0, 0, 0]);
  header.writeUIntLE((Buffer.byteLength(text) << 3) | 1, 6, 3);
  return Buffer.concat([header, Buffer.from(text)]);
}

/** Written out here because zip libraries allow neither Zstandard, nor a name twice, nor a false size. */
export function zip(members: Member[]) {
  const bodies: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const { name, content, zstd, declaredSize } of members) {
    const text = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
    const data = zstd ?? deflateRawSync(text);
    const shared = Buffer.alloc(26);
    shared.writeUInt16LE(zstd ? 93 : 8, 4);
    shared.writeUInt32LE(data.length, 14);
    shared.writeUInt32LE(declaredSize ?? text.length, 18);
    shared.writeUInt16LE(Buffer.byteLength(name), 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(offset, 10);
    directory.push(Buffer.concat([Buffer.from("PK\x01\x02\0\0"), shared, place, Buffer.from(name)]));
    bodies.push(Buffer.concat([Buffer.from("PK\x03\x04"), shared, Buffer.from(name), data]));
    offset += bodies.at(-1)!.length;
  }
  const end = Buffer.alloc(22);
  end.write("PK\x05\x06");
  end.writeUInt16LE(members.length, 8);
  end.writeUInt16LE(members.length, 10);
  end.writeUInt32LE(Buffer.concat(directory).length, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...bodies, ...directory, end]);
}
