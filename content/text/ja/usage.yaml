usage: "使い方:"
commands: "コマンド:"
flags: "フラグ:"
global_flags: "共通のフラグ:"
more: "各コマンドの詳細: {{.command}} COMMAND --help"
flag_help: このヘルプを表示する
flag_version: バージョンを表示する
help: コマンドの説明を表示する
completion: コマンド、レッスン、ステップをシェルで補完するスクリプトを出力する
shell: "{{.shell}} 用のスクリプトを出力する"
man: man ページを出力する
man_status: 終了ステータス
man_status_text: 完了または合格なら 0、不合格または指摘ありなら 1、実行できなかった場合は 2 です。
