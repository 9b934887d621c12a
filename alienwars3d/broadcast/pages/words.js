// The pages' text, in the host's language. A proxy may serve them under any path.

export const root = new URL("..", import.meta.url);
export const words = await (await fetch(new URL("words.json", root))).json();

export const say = (key, name) => words[key].split("{name}").join(name);
