newer: "Progress is not being saved: {{.file}} is from a newer kvtutor, and was left as it is. Upgrade, or use --data-dir."
damaged: "Progress is not being saved: {{.file}} is damaged, and was left as it is. Move it away to start afresh, or use --data-dir."
full: "Progress is not being saved: the disk that holds {{.file}} is full. You can go on, and it will be saved once there is room."
unwritable: "Progress is not being saved: {{.file}} cannot be written ({{.error}}). You can go on, or use --data-dir."
