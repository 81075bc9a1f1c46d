# Says where this Julia and its packages are. It runs outside the sandbox, in an empty folder. See installation.go.

say(key, value) = println("\nreport ", key, " ", value)

say("program", joinpath(Sys.BINDIR, Base.julia_exename()))
say("prefix", dirname(Sys.BINDIR))
for depot in DEPOT_PATH
    # A depot also holds the user's history and keys.
    foreach(part -> say("mount", joinpath(depot, part)), ["artifacts", "compiled", "environments"])
    say("library", joinpath(depot, "packages"))
    say("file", joinpath(depot, "environments", "v$(VERSION.major).$(VERSION.minor)", "Manifest.toml"))
end
# Julia compiles into the first depot, which must be writable.
say("env", "JULIA_DEPOT_PATH=" * join(["~/.julia"; DEPOT_PATH], ":"))
