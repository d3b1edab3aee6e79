"""The station client.

`station` is pure logic, with its `channel`, `pulse`, `hold` and `smoothing`. `link`, `connection`
and `pairing` have the sockets, and `assets` and `contents` fetch by hash. Each other module works
one subject through a station, such as `voices` or `turns`, whose properties are in `kinds`.
"""
