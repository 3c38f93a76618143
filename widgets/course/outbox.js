/** A student's acts that Python has not yet acknowledged. They outlast a reload, and are sent until it has. */

/** @typedef {{serial: number, act: any}} Entry */

export class Outbox {
  /** @param {{get: () => any, set: (value: {serial: number, entries: Entry[]}) => void}} stored */
  constructor(stored) {
    this.stored = stored;
  }

  /** @returns {Entry[]} the oldest first */
  get entries() {
    return this.stored.get()?.entries ?? [];
  }

  /** @returns {number} that of the latest act, or 0 */
  get serial() {
    return this.stored.get()?.serial ?? 0;
  }

  /** @param {any} act @returns {number} its serial number */
  add(act) {
    const serial = this.serial + 1;
    this.stored.set({ serial, entries: [...this.entries, { serial, act }] });
    return serial;
  }

  /** Drop the acts up to this one. Later acts are numbered after it. @param {number} serial */
  acknowledge(serial) {
    const entries = this.entries.filter((entry) => entry.serial > serial);
    this.stored.set({ serial: Math.max(serial, this.serial), entries });
  }
}
