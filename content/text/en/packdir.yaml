new: Start a pack, with a small working lesson
flag_from: "start from a copy of `starter|onboarding`"
created: |-
  Wrote a pack in {{.dir}}.
    kvtutor --pack {{.dir}}       runs it, and reloads as you save
    kvtutor pack verify {{.dir}}  proves every step
unknown: "--from takes starter or onboarding."
not_empty: "{{.dir}} is not empty, so it was left alone. Name a new folder."
cannot_watch: "Changes to the pack will not be noticed: {{.error}}."
mistake: "Not reloaded. {{.what}}"
mistakes: "Not reloaded, for {{.count}} mistakes. The first: {{.what}}"
