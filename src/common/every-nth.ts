/** What `pick` gives for every `step`-th index below `length`, starting with 0: an even sample of a long list. */
export function everyNth<Item>(step: number, length: number, pick: (index: number) => Item): Item[] {
  return Array.from({ length: Math.ceil(length / step) }, (_, place) => pick(place * step));
}
