"""CPython's side of the bridge. Go's package cpython describes the protocol.

Each module imports only those above it:

    channel       frames on the pipe, and interrupts
    links         the kernel's containers and objects, while something here refers to them
    results       pickles a value for the kernel, with proxies for what cannot be copied
    conversation  answers the kernel's requests, and makes requests of it
    standins      what the kernel's functions, instances and classes are here
    ambient       state that both processes must agree on, such as the seed
    identity      names, versions and fingerprints, for sweeps and rules
    data          arrays, frames and graphs as plain data
    display       rich output and help
    backend       matplotlib's backend
    operations    the general requests
    main          starts it all

It runs on CPython 3.9 and later, and needs only the standard library.
"""
