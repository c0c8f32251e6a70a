name: banquet
version: 1.0.0
title: The Last Course
language: en
