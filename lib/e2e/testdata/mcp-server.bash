#!/bin/bash
# An MCP server in bash. Its one tool answers with the file $1, as an error if it is asked to fail.
echo starting >&2
while read -r request; do
	[[ $request =~ \"id\":([0-9]+) ]] || continue
	case $request in
	*'"initialize"'*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"demo","version":"1"}}' ;;
	*'"tools/list"'*) result='{"tools":[{"name":"read","description":"Reads","inputSchema":{"type":"object"}}]}' ;;
	*'"tools/call"'*'"fail"'*) result='{"isError":true,"content":[{"type":"text","text":"refused '$(<"$1")'"}]}' ;;
	*'"tools/call"'*) result='{"content":[{"type":"text","text":"read '$(<"$1")'"}]}' ;;
	*)
		echo '{"jsonrpc":"2.0","id":'"${BASH_REMATCH[1]}"',"error":{"code":-32601,"message":"no such method"}}'
		continue
		;;
	esac
	echo '{"jsonrpc":"2.0","id":'"${BASH_REMATCH[1]}"',"result":'"$result"'}'
done
