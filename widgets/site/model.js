/** As much of anywidget's model as our widgets use, so that they run with no Jupyter behind them. */

export class Model {
  /** @param {Record<string, any>} traits */
  constructor(traits) {
    this.traits = { ...traits };
    /** @type {Record<string, Function[]>} */
    this.listeners = {};
    /** Takes the widget's messages. @type {(message: any) => void} */
    this.receive = () => {};
    this.save_changes = () => {};
  }

  get(name) {
    return this.traits[name];
  }

  set(name, value) {
    this.update({ [name]: value });
  }

  /** @param {Record<string, any>} changes */
  update(changes) {
    Object.assign(this.traits, changes);
    for (const name of Object.keys(changes)) this.emit(`change:${name}`);
  }

  on(event, listener) {
    this.listeners[event] = [...(this.listeners[event] ?? []), listener];
  }

  off(event, listener) {
    this.listeners[event] = this.listeners[event]?.filter((known) => known !== listener);
  }

  emit(event, ...details) {
    for (const listener of this.listeners[event] ?? []) listener(...details);
  }

  /** @param {object} message for the widget */
  deliver(message) {
    this.emit("msg:custom", message);
  }

  /** Nothing is lost on the way to a worker, so a message counts as heard at once. */
  send(message, callbacks) {
    this.receive(message);
    if (callbacks) queueMicrotask(callbacks.iopub.status);
  }
}
