pfadd:
  summary: Counts elements into a HyperLogLog.
  about: The elements themselves are not kept, so it never takes more than about 12 KB, and cannot list them.
  returns: '1 if the estimate may have changed, else 0.'
  example:
    - PFADD visitors amy bo amy
    - PFCOUNT visitors
pfcount:
  summary: Estimates how many different elements were added.
  about: The typical error is 0.81%. With several keys it estimates their union, which is much more work than one key.
  returns: The estimate.
  example:
    - PFADD mon amy bo
    - PFADD tue bo cy
    - PFCOUNT mon tue
pfdebug:
  summary: Shows the inside of a HyperLogLog, for Redis's own tests.
pfmerge:
  summary: Merges HyperLogLogs into one that counts their union.
  about: What the destination has already counted stays in.
  returns: '`OK`.'
  example:
    - PFADD mon amy bo
    - PFADD tue bo cy
    - PFMERGE week mon tue
    - PFCOUNT week
pfselftest:
  summary: Runs Redis's own checks of HyperLogLog.
