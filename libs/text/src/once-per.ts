/** Works out a fact about an object that never changes once, and keeps it while the object lives. */
export function oncePer<Subject extends object, Fact>(
  compute: (subject: Subject) => Fact,
): (subject: Subject) => Fact {
  const known = new WeakMap<Subject, Fact>();
  return (subject) => {
    const kept = known.get(subject);
    if (kept !== undefined || known.has(subject)) return kept as Fact;
    const fact = compute(subject);
    known.set(subject, fact);
    return fact;
  };
}
