// Keeps one item of a visitor's work in the tab's sessionStorage. keeping.py says what the items are.
export default function ({ data, setStateValue }) {
  const { prefix, session, restored, name, text, names } = data;
  try {
    const stored = Object.keys(sessionStorage).filter((key) => key.startsWith(prefix));
    const owner = sessionStorage.getItem(`${prefix}session`);
    if (owner !== null && owner !== session && !restored) {
      // The work of an earlier session is handed over, and nothing is written until it has been taken up.
      const items = stored.map((key) => [key.slice(prefix.length), sessionStorage.getItem(key)]);
      if (names) setStateValue("found", Object.fromEntries(items));
      return;
    }
    for (const key of names ? stored : []) {
      if (!names.includes(key.slice(prefix.length))) sessionStorage.removeItem(key);
    }
    sessionStorage.setItem(`${prefix}session`, session);
    // Removed first, so that a refusal can't leave an older version to pass for this one.
    sessionStorage.removeItem(prefix + name);
    sessionStorage.setItem(prefix + name, text);
  } catch {
    setStateValue("refused", true);
  }
}
