usage: "使い方:"
commands: "コマンド:"
flags: "フラグ:"
global_flags: "共通のフラグ:"
default: "（省略時は {{.value}}）"
more: "各コマンドの詳細: {{.command}} COMMAND --help"
flag_help: このヘルプを表示する
flag_version: バージョンを表示する
help: コマンドの説明を表示する
completion: コマンド、レッスン、課題をシェルで補完するスクリプトを出力する
shell: "{{.shell}} 用のスクリプトを出力する"
man: man ページを出力する
man_status: 終了ステータス
man_status_text: 完了または合格なら 0、不合格または指摘ありなら 1、実行できなかった場合は 2 です。
unknown_command: "{{.name}} というコマンドはありません。"
near_command: "{{.name}} というコマンドはありません。{{.near}} の間違いではありませんか？"
unknown_flag: "{{.flag}} というフラグはありません。"
no_value: "--{{.flag}} には値が必要です。"
bad_value: "--{{.flag}} に {{.value}} は指定できません（{{.help}}）。"
too_few: 引数が足りません。
too_many: "引数 {{.argument}} は余分です。"
no_file: "{{.path}}: ファイルかフォルダーが見つかりません"
